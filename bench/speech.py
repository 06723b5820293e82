"""Measures a speech detector on recordings that the built-in tagger was not trained on.

usage: speech.py make DATA SETS [BACKGROUNDS...]   writes the sets; needs numpy, sox and espeak-ng
       speech.py score SETS COMMAND...             runs COMMAND on each set's files

COMMAND prints CSV with the columns file, start, end and label, as `earmark tag --format csv` does.
BACKGROUNDS are more folders of noise or music to mix in.

sentences, words   `timit` and `languages`, whose edges people marked, with pauses of 0.2 to 1.5 s
noisy              both, over held-out noise and music, 0 to 15 dB down
telephone          the sentences at 8 kHz, over the same 10 to 30 dB down
rumble             the sentences under brown noise below 120 Hz, 10 dB up
meetings           AMI excerpts, whose labels count pauses inside a turn as speech
whisper, high      espeak-ng's whisper, and a female voice raised by 19 semitones
noise, music       held out, with no speech
"""

import csv
import re
import subprocess
import sys
from pathlib import Path

import numpy as np

RATE = 16000
SHORTEST_PAUSE = 0.2
HELD_OUT_MUSIC = ("Home", "Lost_Islands", "Remember")
RAW = ["-t", "f32", "-r", str(RATE), "-c", "1"]
random = np.random.default_rng(5)


def sox(*arguments, samples=None):
    given = None if samples is None else samples.astype(np.float32).tobytes()
    done = subprocess.run(["sox", "-V1", "-R", *map(str, arguments)], input=given, stdout=subprocess.PIPE, check=True)
    return np.frombuffer(done.stdout, np.float32).astype(float)


def read(path, *effects):
    return sox(path, *RAW, "-", *effects)


def write(path, samples, spans, rate=RATE):
    path.parent.mkdir(parents=True, exist_ok=True)
    sox(*RAW, "-", "-b", 16, "-r", rate, path.with_suffix(".wav"), samples=0.7 * samples / abs(samples).max())
    path.with_suffix(".txt").write_text("".join(f"{start:.3f}\t{end:.3f}\tspeech\n" for start, end in spans))


def level(samples):
    """The root mean square of the blocks within 20 dB of the loudest."""
    powers = (samples[: len(samples) // 400 * 400].reshape(-1, 400) ** 2).mean(1)
    return np.sqrt(powers[powers >= powers.max() / 100].mean()) + 1e-9


def closed(spans):
    result = []
    for start, end in sorted(spans):
        if result and start - result[-1][1] < SHORTEST_PAUSE:
            result[-1][1] = max(end, result[-1][1])
        else:
            result.append([start, end])
    return result


def sentence(path):
    rows = [line.split() for line in path.with_suffix(".wrd").read_text().splitlines()]
    return read(path), [(int(start) / RATE, int(end) / RATE) for start, end, _ in rows]


def word(path):
    grid = path.with_suffix(".TextGrid").read_bytes()
    words = grid.decode("utf-16" if grid.startswith(b"\xfe\xff") else "utf-8").split('name = "phones"')[0]
    rows = re.findall(r'xmin = (\S+)\s+xmax = (\S+)\s+text = "[^"]', words)
    return read(path), [(float(start), float(end)) for start, end in rows]


def joined(clips):
    """The clips in a row, with their own quietest 50 ms, back and forth, in the pauses."""
    parts, spans, at = [], [], 0
    for samples, own in clips:
        blocks = samples[: len(samples) // 800 * 800].reshape(-1, 800)
        quiet = blocks[(blocks**2).sum(1).argmin()]
        pause = np.resize(np.r_[quiet, quiet[::-1]], int(RATE * random.uniform(0.2, 1.1) ** 2))
        spans += [(at + start, at + end) for start, end in own]
        parts += [samples, pause]
        at += (len(samples) + len(pause)) / RATE
    return np.concatenate(parts), closed(spans)


def over(samples, backgrounds, nearest, farthest):
    group = backgrounds[random.integers(len(backgrounds))]
    sound = read(group[random.integers(len(group))], "trim", 0, 60)
    sound = np.resize(np.roll(sound, random.integers(len(sound))), len(samples))
    return samples + sound * level(samples) / level(sound) * 10 ** (-random.uniform(nearest, farthest) / 20)


def spoken(text, voice, *effects):
    wave = subprocess.check_output(["espeak-ng", "--stdout", "-v", voice, re.sub(r"[^\w' ]", "", text)])
    done = subprocess.run(["sox", "-V1", "-R", "-", *RAW, "-", *effects], input=wave, stdout=subprocess.PIPE, check=True)
    samples = np.frombuffer(done.stdout, np.float32).astype(float)
    loud = np.flatnonzero(abs(samples) > abs(samples).max() / 50)
    return np.pad(samples, RATE // 2), [(0.5 + loud[0] / RATE, 0.5 + loud[-1] / RATE)]


def make(data, sets, folders):
    noise = sorted(data.glob("noise/*/5-*"))
    music = [data / "music" / f"{name}.ogg" for name in HELD_OUT_MUSIC]
    backgrounds = [noise, music] + [sorted(p for p in Path(f).rglob("*") if p.is_file()) for f in folders]
    for name, pattern, reader, count in ("sentences", "timit/*/*.flac", sentence, 2), ("words", "languages/*/*.flac", word, 8):
        paths = sorted(data.glob(pattern))
        for first in range(0, len(paths), count):
            samples, spans = joined(map(reader, paths[first : first + count]))
            write(sets / name / f"{first}", samples, spans)
            for copy in range(2):
                write(sets / "noisy" / f"{name}-{first}-{copy}", over(samples, backgrounds, 0, 15), spans)
            if name == "sentences":
                write(sets / "telephone" / f"{first}", over(samples, backgrounds, 10, 30), spans, 8000)
                rumble = sox("-n", *RAW, "-", "synth", len(samples) / RATE, "brownnoise", "lowpass", 120)
                rumble = np.resize(rumble, len(samples))
                write(sets / "rumble" / f"{first}", samples + rumble * 3.2 * level(samples) / level(rumble), spans)
    turns = [line.split() for line in (data / "meetings" / "turns.rttm").read_text().splitlines()]
    for path in sorted(data.glob("meetings/*.wav")):
        spans = [(float(row[3]), float(row[3]) + float(row[4])) for row in turns if row[1] == path.stem]
        write(sets / "meetings" / path.stem, read(path), spans)
    for index, path in enumerate(sorted(data.glob("timit/*/si*.lab"))[:12]):
        write(sets / "whisper" / f"{index}", *spoken(path.read_text(), "en+whisper"))
        write(sets / "high" / f"{index}", *spoken(path.read_text(), "en+f4", "pitch", "1900"))
    for name, paths in ("noise", noise), ("music", music):
        for path in paths:
            write(sets / name / path.stem, read(path), [])


def marks(spans, frames):
    centres = (np.arange(frames) + 0.5) / 100
    return sum(((centres >= start) & (centres < end) for start, end in spans), np.zeros(frames)) > 0


def score(sets, command):
    """Frame errors on a 10 ms grid with no collar, in percent of all frames."""
    files = sorted(sets.glob("*/*.wav"))
    found = {str(file): [] for file in files}
    for row in csv.DictReader(subprocess.check_output([*command, *found], text=True).splitlines()):
        if row["label"] == "speech":
            found[row["file"]].append((float(row["start"]), float(row["end"])))
    print(f"{'set':12}{'error':>7}{'missed':>8}{'false':>7}{'speech':>8}")
    for folder in sorted({file.parent for file in files}):
        counts = np.zeros(4)
        for file in folder.glob("*.wav"):
            rate = int.from_bytes(file.read_bytes()[24:28], "little")
            frames = (file.stat().st_size - 44) * 50 // rate
            rows = [line.split() for line in file.with_suffix(".txt").read_text().splitlines()]
            truth = marks([(float(row[0]), float(row[1])) for row in rows], frames)
            tags = marks(found[str(file)], frames)
            counts += (truth & ~tags).sum(), (tags & ~truth).sum(), truth.sum(), frames
        missed, false, speech = 100 * counts[:3] / counts[3]
        print(f"{folder.name:12}{missed + false:7.1f}{missed:8.1f}{false:7.1f}{speech:8.1f}")


if len(sys.argv) > 3 and sys.argv[1] == "make":
    make(Path(sys.argv[2]), Path(sys.argv[3]), sys.argv[4:])
elif len(sys.argv) > 3 and sys.argv[1] == "score":
    score(Path(sys.argv[2]).resolve(), sys.argv[3:])
else:
    sys.exit(__doc__)
