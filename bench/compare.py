"""Runs Earmark and its peers on the same data, checks their answers and prints the speed table."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import jobs
import passes
import processes
from workshop import Disagreement, Workshop

ROWS = {
    "em": passes.em,
    "score": passes.score,
    "full": passes.full,
    "crf": passes.crf,
    "corpus": processes.corpus,
    "hour16": processes.hour16,
    "hour44": processes.hour44,
    "digits": processes.digits,
    "start": processes.start,
    "tag": processes.tag,
    "silero": processes.silero,
    "threads": processes.threads,
    "jobs": jobs.every,
}


def read_options():
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds digits/ and read-speech/")
    parser.add_argument("rows", nargs="*", metavar="ROW", help="any of " + ", ".join(ROWS))
    parser.add_argument("--runs", type=int, default=3, help="take the best of so many (default 3)")
    parser.add_argument("--scale", type=float, default=1, help="shrink the work, as with 0.1")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    parser.add_argument("--kaldi-words", type=Path, metavar="SCRIPT",
                        help="Kaldi's word recipe: SCRIPT TRAIN.csv TEST.csv RATE prints"
                             " 'correct total' (default: DATA/../peers/kaldi-words)")
    parser.add_argument("--silero", type=Path, metavar="ONNX",
                        help="Silero VAD's network, for DATA/../peers/silero-speech ONNX FILE")
    options = parser.parse_intermixed_args()
    for name in set(options.rows) - set(ROWS):
        parser.error(f"there is no row '{name}'; choose from {', '.join(ROWS)}")
    for part in "digits/train.csv", "digits/test.csv", "read-speech":
        if not (options.data / part).exists():
            parser.error(f"{options.data / part} is missing")
    if options.runs < 1 or not 0.02 <= options.scale <= 1:
        parser.error("--runs must be at least 1, and --scale from 0.02 to 1")
    if options.cpu and "threads" in options.rows:
        parser.error("a second thread saves no CPU time; time the threads without --cpu")
    skipped = {"jobs", "threads" if options.cpu else "", "" if options.silero else "silero"}
    options.rows = options.rows or [name for name in ROWS if name not in skipped]
    options.data = options.data.resolve()
    options.kaldi_words = options.kaldi_words or options.data.parent / "peers/kaldi-words"
    return options


def cells(row):
    def reaches(target):
        return row.ratio <= target if row.at_most else row.ratio >= target

    def shown(target):
        return "" if target is None else f"{'at most ' if row.at_most else ''}{target:g}x"

    verdict = "MISSED" if not reaches(row.must) else "goal" if row.goal and reaches(row.goal) else "met"
    return [row.work, row.ours, row.theirs, f"{row.ratio:.2f}x", shown(row.must), shown(row.goal),
            verdict, f"{row.peak_mb:.0f} MB" if row.peak_mb else "", row.check]


def show(*texts):
    print("| " + " | ".join(texts) + " |", flush=True)


def main():
    options = read_options()
    names = [line.split(":")[1].strip() for line in open("/proc/cpuinfo") if "model name" in line]
    agreed = True
    with tempfile.TemporaryDirectory(prefix="earmark-bench-") as folder:
        shop = Workshop(options, Path(folder))
        print(f"{names[0] if names else os.uname().machine}, {len(shop.cores)} cores,"
              f" load {os.getloadavg()[0]:.1f}; {shop.run([shop.java, '--version']).out.splitlines()[0]};"
              f" {'CPU' if options.cpu else 'wall'} time, best of {options.runs}, scale {options.scale:g}\n")
        show("Work", "Earmark", "Peer", "Ratio", "Must", "Goal", "Result", "Peak memory", "Answers")
        show(*["---"] * 9)
        for name in options.rows:
            try:
                for row in ROWS[name](shop):
                    show(*cells(row))
            except Disagreement as fault:
                print(f"{name}: {fault}", file=sys.stderr)
                agreed = False
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
