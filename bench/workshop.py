"""Runs and times programs, and makes the data that several rows share."""

import csv
import io
import json
import os
import struct
import subprocess
import time
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

PROJECT = Path(__file__).resolve().parent.parent
MFCC = ["compute-mfcc-feats", "--dither=0", "--use-energy=false"]


class Disagreement(Exception):
    """A program failed, or two answers that should be equal are not. The row is left out."""


@dataclass
class Row:
    work: str
    ours: str
    theirs: str
    ratio: float
    must: float
    goal: float | None
    check: str = ""
    peak_mb: float = 0
    at_most: bool = False


@dataclass
class Run:
    seconds: float
    peak_mb: float
    out: str

    def column(self, name):
        return [row[name] for row in csv.DictReader(io.StringIO(self.out))]


def agree(what, ours, theirs, tolerance):
    """Requires a difference within the tolerance, relative to the peer's largest value."""
    ours, theirs = np.asarray(ours, float), np.asarray(theirs, float)
    gap = np.abs(ours - theirs).max() / np.abs(theirs).max() if ours.shape == theirs.shape else np.inf
    if not gap <= tolerance:
        raise Disagreement(f"{what}: the answers differ by {gap:.1e}, and may by {tolerance:.0e}")
    return f"{what} to {gap:.0e}" if gap else f"{what} exactly"


def read_archive(path):
    """The float matrices of a binary Kaldi archive."""
    data, at, matrices = path.read_bytes(), 0, []
    while at < len(data):
        at = data.index(b"\0BFM ", at) + 5
        rows, columns = struct.unpack_from("<xixi", data, at)
        matrices.append(np.frombuffer(data, "<f4", rows * columns, at + 10).reshape(rows, columns))
        at += 10 + 4 * rows * columns
    return matrices


class Workshop:
    def __init__(self, options, folder):
        self.options, self.folder = options, folder
        self.cores = sorted(os.sched_getaffinity(0))
        self.java = Path(os.environ["JAVA_HOME"], "bin/java") if os.getenv("JAVA_HOME") else "java"
        self.clock = time.process_time if options.cpu else time.perf_counter
        subprocess.run([PROJECT / "earmark", "--version"], stdout=subprocess.DEVNULL, check=True)

    def run(self, command, cores=2):
        """Runs a program in the scratch folder, held to so many cores."""
        usage = self.folder / "usage"
        words = [str(word) for word in command]
        os.sched_setaffinity(0, self.cores[:cores])
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%U %S %M", "-o", usage, *words],
                              cwd=self.folder, capture_output=True, text=True)
        wall = time.perf_counter() - start
        os.sched_setaffinity(0, self.cores)
        if done.returncode:
            raise Disagreement(f"{' '.join(words[:8])} failed: {(done.stderr or done.stdout)[-800:]}")
        user, system, peak_kb = map(float, usage.read_text().split())
        return Run(user + system if self.options.cpu else wall, peak_kb / 1024, done.stdout)

    def best(self, command, cores=2):
        return min((self.run(command, cores) for _ in range(self.options.runs)), key=lambda run: run.seconds)

    def extra(self, command, few, many, cores=1):
        """The larger of two jobs, with the seconds for each further unit of work: start-up cancels."""
        small, large = self.best(command(few), cores), self.best(command(many), cores)
        if large.seconds <= small.seconds:
            raise Disagreement("the larger job took no longer; raise --scale or --runs")
        return Run((large.seconds - small.seconds) / (many - few), large.peak_mb, large.out)

    def earmark(self, *words):
        return [PROJECT / "earmark", *words, "--quiet"]

    def write(self, name, lines):
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines))
        return name

    def listed(self, part):
        """The paths and labels of a part of the digits."""
        digits = self.options.data / "digits"
        with open(digits / f"{part}.csv") as table:
            return [(digits / row["path"], row["label"]) for row in csv.DictReader(table)]

    @cached_property
    def clips(self):
        return (self.listed("train") + self.listed("test"))[::round(1 / self.options.scale)]

    def clip_list(self, copies=1):
        return self.write(f"clips{copies}.csv", ["path"] + [f'"{path}"' for path, _ in self.clips] * copies)

    def kaldi_frames(self, paths, rate_hz, name):
        self.write("wav.scp", (f"u{index:05} {path}" for index, path in enumerate(paths)))
        self.run([*MFCC, f"--sample-frequency={rate_hz}", "scp:wav.scp", "ark:plain.ark"])
        self.run(["add-deltas", "ark:plain.ark", f"ark:{name}"])
        return read_archive(self.folder / name)

    @cached_property
    def frames(self):
        """Kaldi's 39 MFCCs of each clip. They are also in digits.ark, digits.npy and lengths.txt."""
        matrices = self.kaldi_frames([path for path, _ in self.clips], 8000, "digits.ark")
        np.save(self.folder / "digits.npy", np.concatenate(matrices))
        self.write("lengths.txt", map(len, matrices))
        return matrices

    @cache
    def hmm(self, covariance):
        """A 5x3 HMM for the digits' frames, which is also in COVARIANCE.json."""
        assert self.frames
        self.run(self.earmark("fit", "digits.npy", "--covariance", covariance, "--iterations", 3,
                              "-o", "fitted.json"))
        hmm = json.loads((self.folder / "fitted.json").read_text())["hmms"][0]
        self.save(hmm, f"{covariance}.json")
        return hmm

    def save(self, hmm, name):
        return self.write(name, [json.dumps({"format": 1, "kind": "hmm", "hmms": [hmm]})])

    @cache
    def speech(self, hours=1, rate_hz=16000, channels=1):
        """A WAV file of read speech, so many hours long at full scale."""
        name = f"speech-{hours}-{rate_hz}-{channels}.wav"
        if (hours, rate_hz, channels) == (1, 16000, 1):
            parts = sorted((self.options.data / "read-speech").glob("*.flac"))
            self.run(["sox", *parts, name, "trim", 0, 3600 * self.options.scale])
        else:
            self.run(["sox", "-R", *[self.speech()] * hours, "-r", rate_hz, "-c", channels, name])
        return name

    @cached_property
    def speech_model(self):
        """A 5x3 HMM with the default front end at 16 kHz."""
        parts = sorted((self.options.data / "read-speech").glob("*.flac"))[:10]
        self.run(self.earmark("fit", *parts, "-o", "speech.json"))
        return "speech.json"
