"""Makes the harder digit tasks of docs/accuracy.md. usage: digit-sets.py DATA OUT

OUT/commands.csv  every digit somewhere in one second of noise, 10 to 35 dB down
OUT/strings.csv   240 strings of 3 to 7 test digits by one speaker; its label files give the joins
"""

import csv
import sys
from pathlib import Path

import numpy as np
import soundfile
from scipy.signal import resample_poly

RATE = 8000
data, out = (Path(argument) for argument in sys.argv[1:])
random = np.random.default_rng(11)


def digits(split):
    with open(data / "digits" / f"{split}.csv") as rows:
        return [
            (soundfile.read(data / "digits" / row["path"])[0], row["label"], row["group"])
            for row in csv.DictReader(rows)
        ]


def save(folder, number, samples):
    (out / folder).mkdir(parents=True, exist_ok=True)
    name = f"{folder}/{number}.wav"
    soundfile.write(out / name, samples / max(1, abs(samples).max()), RATE)
    return name


def commands():
    files = sorted((data / "noise" / "ambient").iterdir())
    noises = [resample_poly(soundfile.read(file, frames=120 * RATE)[0], 1, 2) for file in files]
    yield "path", "label", "group"
    for number, (word, label, speaker) in enumerate(digits("train") + digits("test")):
        length = max(RATE, len(word))
        noise = noises[random.integers(len(noises))]
        clip = noise[random.integers(len(noise) - length) :][:length]
        clip = clip / (clip.std() + 1e-9) * word.std() * 10 ** (-random.uniform(10, 35) / 20)
        clip[random.integers(length - len(word) + 1) :][: len(word)] += word
        yield save("commands", number, clip), label, speaker


def strings():
    """By turns there are no pauses, pauses of digital silence, and pauses of faint hiss."""
    test = digits("test")
    yield "path", "text", "annotation"
    for number in range(240):
        speaker = test[random.integers(len(test))][2]
        own = [digit for digit in test if digit[2] == speaker]
        words = [own[random.integers(len(own))] for _ in range(random.integers(3, 8))]

        def pause():
            length = int(random.uniform(0.1, 0.4) * RATE) if number % 3 else 0
            return random.normal(size=length) * (3e-4 if number % 3 == 2 else 0)

        samples, labels = pause(), ""
        for word, label, _ in words:
            labels += f"{len(samples) / RATE}\t{(len(samples) + len(word)) / RATE}\t{label}\n"
            samples = np.concatenate([samples, word, pause()])
        name = save("strings", number, samples)
        (out / name).with_suffix(".txt").write_text(labels)
        yield name, " ".join(label for _, label, _ in words), name.replace(".wav", ".txt")


for task in commands, strings:
    rows = list(task())
    with open(out / f"{task.__name__}.csv", "w", newline="") as table:
        csv.writer(table).writerows(rows)
