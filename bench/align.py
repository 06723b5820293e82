"""Measures the aligner's accuracy and speed, as docs/align.md reports them.

usage: align.py DATA LIBRISPEECH DICTIONARY WORK [ROW...]     needs numpy and sox

DATA holds `timit`, `languages` and `music`. LIBRISPEECH is train-clean-5, and DICTIONARY is CMUdict.
Sound and transcripts are copied to WORK first, so that no fit or alignment sees the marks.
If `mfa` is on the PATH, the rows `speed` and `scratch` time it too.

english     the built-in model on TIMIT: clean, by telephone, and in noise 10 dB down
scratch     fit --from-scratch on one core, on ten readings of each speaker; then TIMIT
languages   each language fitted to its own minute
wrong       one word of each TIMIT sentence replaced by another of the corpus
long        the sentences over and over for an hour, with music between the passages, in 512 MB
speed       the sentences twice, 160 in all, as a whole process
"""

import csv
import io
import os
import random
import re
import resource
import shutil
import subprocess
import sys
import time
import wave
from pathlib import Path

import numpy as np

RATE = 16000
EARMARK = os.environ.get("EARMARK", str(Path(__file__).resolve().parent.parent / "earmark"))
data, librispeech, dictionary, work = (Path(argument) for argument in sys.argv[1:5])
sentences = sorted((data / "timit").glob("*/*.flac"))


def run(*words, **variables):
    return subprocess.run(
        [str(word) for word in words], capture_output=True, check=True, env=os.environ | variables
    ).stdout


def rows(*words, **variables):
    return list(csv.DictReader(io.StringIO(run(EARMARK, *words, "--format", "csv", **variables).decode())))


def timed(name, *words):
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    run(*words)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    processor = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{name}: {time.monotonic() - start:.1f} s, of the processor {processor:.1f} s")


def samples(file, *effects):
    return np.frombuffer(run("sox", "-R", file, "-t", "f32", "-r", RATE, "-c", 1, "-", *effects), "f4")


def put(file, text, source=None, sound=None):
    """A recording and its transcript: a copy of a file, or samples."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.with_suffix(".lab").write_text(text + "\n")
    if source:
        shutil.copy(source, file.with_suffix(source.suffix))
        return
    with wave.open(str(file.with_suffix(".wav")), "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes((np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes())


def timit(name, change=None):
    for file in sentences:
        target, text = work / name / file.parent.name / file.name, file.with_suffix(".lab").read_text()
        put(target, text, *((None, change(file)) if change else (file,)))
    return work / name


def edges(name, marks, grids):
    found = {(row["metric"], row["label"]): row["value"] for row in rows("evaluate", marks, grids)}
    phones, words = (1000 * float(found["edge_error_mean", tier]) for tier in ("phones", "words"))
    print(f"{name}: phones {phones:.1f} ms, words {words:.1f} ms")


def align_timit(name, corpus, *options):
    run(EARMARK, "align", corpus, *options, "--format", "textgrid", "-o", work / f"{name}-grids")
    edges(name, data / "timit", work / f"{name}-grids")


def english():
    noise = np.random.default_rng(1)

    def noisy(file):
        sound = samples(file)
        spectrum = np.fft.rfft(noise.normal(size=len(sound)))
        pink = np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + 50), len(sound))
        return sound + pink * sound.std() / pink.std() / np.sqrt(10)

    align_timit("clean", timit("clean"))
    align_timit("telephone", timit("telephone", lambda file: samples(file, "sinc", "300-3400")))
    align_timit("noisy", timit("noisy", noisy))


def scratch():
    for speaker in librispeech.iterdir():
        lines = [(line, f.parent) for f in speaker.glob("*/*.trans.txt") for line in f.read_text().splitlines()]
        for line, folder in sorted(lines)[:10]:
            name, text = line.split(" ", 1)
            put(work / "hour" / speaker.name / name, text, folder / f"{name}.flac")
    model = work / "hour.json"
    options = "--dictionary", dictionary, "--from-scratch", "--threads", 1, "-o", model
    timed("training", EARMARK, "fit", work / "hour", *options)
    align_timit("scratch", timit("clean"), "-m", model)
    if shutil.which("mfa"):
        timed("MFA's training", "mfa", "train", work / "hour", dictionary, work / "hour.zip", "-j", 1)


def intervals(grid, tier):
    raw = grid.read_bytes()
    text = raw.decode("utf-16" if raw[:2] in (b"\xfe\xff", b"\xff\xfe") else "utf-8")
    part = next(part for part in text.split("IntervalTier") if f'name = "{tier}"' in part)
    found = re.findall(r'xmin = (\S+)\s+xmax = (\S+)\s+text = "(.+)"', part)
    return [((float(start) + float(end)) / 2, float(start), float(end), label) for start, end, label in found]


def languages():
    for language in sorted((data / "languages").iterdir()):
        corpus, entries = work / "languages" / language.name, set()
        for grid in language.glob("*.TextGrid"):
            words, phones = intervals(grid, "words"), intervals(grid, "phones")
            put(corpus / grid.name, " ".join(word[3] for word in words), grid.with_suffix(".flac"))
            for _, start, end, word in words:
                entries.add(" ".join([word] + [phone[3] for phone in phones if start < phone[0] < end]))
        own, model = corpus.with_suffix(".dict"), corpus.with_suffix(".json")
        own.write_text("\n".join(sorted(entries)) + "\n")
        run(EARMARK, "fit", corpus, "--dictionary", own, "-o", model)
        grids = work / "language-grids" / language.name
        run(EARMARK, "align", corpus, "-m", model, "--format", "textgrid", "-o", grids)
    edges("languages", data / "languages", work / "language-grids")


def marked_words(file):
    lines = map(str.split, file.with_suffix(".wrd").read_text().splitlines())
    return [(int(start) / RATE, int(end) / RATE, word) for start, end, word in lines]


def wrong():
    chance, is_wrong = random.Random(1), []
    spoken = [word for file in sentences for _, _, word in marked_words(file)]
    for copy in range(4):
        for file in sentences:
            words = [word for _, _, word in marked_words(file)]
            at = chance.randrange(len(words))
            words[at] = chance.choice([word for word in spoken if word != words[at]])
            is_wrong += [index == at for index in range(len(words))]
            put(work / "wrong" / f"{copy}-{file.parent.name}" / file.name, " ".join(words), file)
    found = [float(row["confidence"]) for row in rows("align", work / "wrong") if row["tier"] == "words"]
    doubted, is_wrong = np.array(found) < 0.5, np.array(is_wrong)
    print(f"doubted: {doubted[is_wrong].mean():.1%} of wrong words, {doubted[~is_wrong].mean():.1%} of right ones")
    right = [float(row["confidence"]) for row in rows("align", timit("clean")) if row["tier"] == "words"]
    print(f"mean confidence on right transcripts: {np.mean(right):.1%}")


def long():
    chance, parts, marks, at = random.Random(1), [], [], 0
    music = [samples(file) for file in sorted((data / "music").iterdir())]
    speech = [(samples(file), marked_words(file)) for file in sentences]
    while at < 3600:
        piece = np.resize(chance.choice(music), RATE * chance.choice([3, 10, 20, 60]))
        first = len(parts) // 11 * 10 % len(speech)
        for sound, words in [(piece * 0.05 / piece.std(), [])] + speech[first : first + 10]:
            parts.append(sound)
            marks += [(at + start, at + end, word) for start, end, word in words]
            at += len(sound) / RATE
    put(work / "long" / "hour", " ".join(word for _, _, word in marks), sound=np.concatenate(parts))
    found = [row for row in rows("align", work / "long", JAVA_OPTS="-Xmx512m") if row["tier"] == "words"]
    near = [
        max(abs(float(row["start"]) - start), abs(float(row["end"]) - end)) <= 0.1
        for row, (start, end, _) in zip(found, marks, strict=True)
    ]
    print(f"long: both edges of {np.mean(near):.1%} of {len(near)} words within 0.1 s")


def speed():
    for folder in timit("clean").iterdir():
        for copy in range(2):
            shutil.copytree(folder, work / "160" / f"{copy}-{folder.name}", dirs_exist_ok=True)
    for _ in range(3):
        timed("160 sentences", EARMARK, "align", work / "160", "--format", "textgrid", "-o", work / "160-grids")
    if shutil.which("mfa"):
        timed("MFA", "mfa", "align", work / "160", dictionary, work / "hour.zip", work / "mfa-grids")


for row in sys.argv[5:] or "english scratch languages wrong long speed".split():
    globals()[row]()
