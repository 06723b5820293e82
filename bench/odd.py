"""Measures how well Earmark finds odd recordings. Needs numpy, scipy, soundfile, sox and ffmpeg."""

import argparse
import csv
import io
import shlex
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import faults
import numpy as np
import soundfile

ROOT = Path(__file__).resolve().parent.parent


def earmark(*words):
    """The rows that a command prints."""
    table = [] if words[0] == "fit" else ["--format", "csv"]
    command = [*shlex.split(OPTIONS.earmark), *map(str, words), *table, "--quiet"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return list(csv.DictReader(io.StringIO(printed)))


def read(path, skip=0):
    command = f"-v error -ss {skip} -t 30 -i {shlex.quote(str(path))} -f f32le -ar {faults.RATE} -ac 1 -"
    data = subprocess.run(["ffmpeg", *shlex.split(command)], capture_output=True, check=True).stdout
    return np.frombuffer(data, "<f4").astype(float)


def write(path, samples):
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, samples / max(1, 1.001 * np.abs(samples).max()), faults.RATE, "PCM_16")
    return path


def spoil(kind, clip, random, folder):
    def other(name):
        pattern = {"speech": "read-speech/*.flac", "music": "music/*.ogg", "noise": "noise/ambient/*.ogg"}[name]
        return read(random.choice(sorted(OPTIONS.data.glob(pattern))), 0 if name == "speech" else 2)

    fault = {**faults.NAMED, **faults.CHOSEN_ON, **faults.HELD_OUT}[kind]
    return write(folder / kind / f"{clip.stem}.wav", fault(soundfile.read(clip)[0], random, other))


def area(normal, odd, column="unusualness", sign=1):
    """The area under the ROC curve: the chance that an odd row ranks above a normal one."""
    below, above = ([sign * float(row[column]) for row in rows] for rows in (normal, odd))
    return np.mean(np.greater.outer(above, below))


def speech(folder):
    """Corpora of 90 sound clips, the six named faults, and six of those that were held out."""
    for seed in range(OPTIONS.corpora):
        random = np.random.default_rng(seed)
        clips = list(random.permutation(sorted(OPTIONS.data.glob("read-speech/*.flac"))))
        kinds = [*faults.NAMED, *random.permutation(list(faults.HELD_OUT))[:6]]
        spoilt = [spoil(kind, clip, random, folder) for kind, clip in zip(kinds, clips[90:])]
        rows = earmark("analyze", *clips[:90], *spoilt)
        missed = [str(kind) for kind, row in zip(kinds, rows[90:]) if not row["findings"]]
        flagged = [row["findings"] for row in rows[:90] if row["findings"]]
        print(f"corpus {seed}: found {12 - len(missed)} of 12, missed {missed}; flagged {len(flagged)} of 90 {flagged}")


def kinds(folder):
    """Each kind of fault in ten clips, and the other sound clips, under a model of 90."""
    random = np.random.default_rng(100)
    clips = list(random.permutation(sorted(OPTIONS.data.glob("read-speech/*.flac"))))
    earmark("fit", *clips[:90], "-o", folder / "speech.json")
    rest = earmark("score", "-m", folder / "speech.json", *clips[90:])
    print(f"sound clips flagged: {sum(bool(row['findings']) for row in rest)} of {len(rest)}")
    for name, group in ("named", faults.NAMED), ("chosen on", faults.CHOSEN_ON), ("held out", faults.HELD_OUT):
        files = [spoil(kind, clip, random, folder) for kind in group for clip in random.permutation(clips[90:])[:10]]
        rows = earmark("score", "-m", folder / "speech.json", *files)
        found = Counter(Path(row["file"]).parent.name for row in rows if row["findings"])
        short = ", ".join(f"{kind} {found[kind]}" for kind in group if found[kind] < 10)
        print(f"{name}: found {found.total()} of {len(rows)}; under 10: {short or 'none'}")


def esc(folder):
    """Fits each class of ESC-10 on folds 1 to 4, and tells its fold 5 from the other classes'."""
    tests = sorted(OPTIONS.data.glob("noise/*/5-*.ogg"))
    areas = {}
    for name in sorted({path.parent.name for path in tests}):
        earmark("fit", *sorted(OPTIONS.data.glob(f"noise/{name}/[1-4]-*.ogg")), "-o", folder / "class.json")
        rows = earmark("score", "-m", folder / "class.json", *tests)
        own = [row for row in rows if Path(row["file"]).parent.name == name]
        areas[name] = area(own, [row for row in rows if row not in own])
    print(f"mean area {np.mean(list(areas.values())):.3f}:", ", ".join(f"{k} {v:.2f}" for k, v in areas.items()))


def machines(folder):
    """Four simulated motors: fits 30 sound runs, and tells 20 more from 35 with slight faults."""
    areas = []
    for design in range(10, 14):
        random = np.random.default_rng(design)
        runs = [None] * 50 + faults.MACHINE_FAULTS * 5
        files = [write(folder / f"{at}.wav", faults.machine(design, random, fault)) for at, fault in enumerate(runs)]
        earmark("fit", *files[:30], "-o", folder / "motor.json")
        rows = earmark("score", "-m", folder / "motor.json", *files[30:])
        flagged = np.mean([bool(row["findings"]) for row in rows[:20]])
        areas.append([area(rows[:20], rows[20:]), area(rows[:20], rows[20:], "per_frame", -1), flagged])
    print("mean area {:.3f}; by the log-likelihood {:.3f}; sound runs flagged {:.1%}".format(*np.mean(areas, 0)))


def sound(folder):
    """The findings in corpora to which nothing was done."""
    for name in "digits", "meetings", "timit", "languages", "birdsong", "music", "read-speech":
        files = [path for path in sorted((OPTIONS.data / name).rglob("*")) if path.suffix in (".wav", ".flac", ".ogg")]
        earmark("fit", *files, "--iterations", 10, "-o", folder / "corpus.json")
        rows = earmark("score", "-m", folder / "corpus.json", *files)
        words = Counter(word for row in rows for word in row["findings"].split(";") if word)
        print(f"{name}: {sum(bool(row['findings']) for row in rows)} of {len(rows)} flagged {dict(words)}")


TESTS = {test.__name__: test for test in (speech, kinds, esc, machines, sound)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds read-speech/, noise/, music/ and the other public corpora")
    parser.add_argument("tests", nargs="*", default=list(TESTS), help=", ".join(TESTS))
    parser.add_argument("--corpora", type=int, default=5, help="how many corpora the speech test draws")
    parser.add_argument("--earmark", default=shlex.quote(str(ROOT / "earmark")), help="the command to measure")
    OPTIONS = parser.parse_args()
    for test in OPTIONS.tests:
        print(f"{test}: {TESTS[test].__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as work:
            TESTS[test](Path(work))
