"""Fits a tagger with default settings and scores it as TweetyNet's authors do.

usage: birdsong.py BIRD [EARMARK...]    BIRD holds train/ and test/, with Audacity labels

Frames are counted on a 1 ms grid, silence included, and syllables by edit distance.
"""

import csv
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path


def grid(segments, frames):
    labels = ["silence"] * frames
    for start, end, label in segments:
        for frame in range(round(1000 * start), min(frames, round(1000 * end))):
            labels[frame] = label
    return labels


def edits(truth, found):
    row = list(range(len(found) + 1))
    for index, wanted in enumerate(truth, 1):
        above, row = row, [index]
        for at, label in enumerate(found):
            row.append(min(above[at] + (label != wanted), above[at + 1] + 1, row[at] + 1))
    return row[-1]


if len(sys.argv) < 2:
    sys.exit(__doc__)
bird, earmark = Path(sys.argv[1]), sys.argv[2:] or [Path(__file__).parent.parent / "earmark"]
with tempfile.TemporaryDirectory() as folder:
    model = Path(folder) / "bird.json"
    began = time.monotonic()
    subprocess.run([*earmark, "fit-crf", bird / "train", "-o", model], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"fitting: {time.monotonic() - began:.1f} s, and {used.ru_utime + used.ru_stime:.1f} s of processor time")
    rows = subprocess.check_output([*earmark, "tag", "-m", model, bird / "test", "--format", "csv"], text=True)

tags = defaultdict(list)
for row in csv.DictReader(rows.splitlines()):
    tags[row["file"]].append((float(row["start"]), float(row["end"]), row["label"]))
wrong = frames = errors = syllables = 0
for file, found in tags.items():
    lines = [line.split("\t") for line in Path(file).with_suffix(".txt").read_text().splitlines()]
    truth = [(float(start), float(end), label) for start, end, label in lines]
    count = int(1000 * found[-1][1])
    wrong += sum(a != b for a, b in zip(grid(truth, count), grid(found, count)))
    frames += count
    errors += edits([row[2] for row in truth], [row[2] for row in found if row[2] != "silence"])
    syllables += len(truth)
print(f"frame error {100 * wrong / frames:.2f}%, syllable error {100 * errors / syllables:.2f}% of {syllables}")
