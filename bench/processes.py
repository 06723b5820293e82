"""The rows that time whole commands, through the launcher."""

import statistics
import sys
from functools import cache
from pathlib import Path

import numpy as np

from workshop import MFCC, PROJECT, Disagreement, Row, agree

# WebRTC's detector was measured at 4,100 times real time where Kaldi's MFCCs ran at 3,000.
WEBRTC_TO_KALDI = 0.73


def per_hour(shop, seconds):
    return f"{seconds / shop.options.scale:.2f} s"


@cache
def kaldi_hour(shop, entry):
    """The entry has {} where a folder goes: Kaldi reads a file only once if its name repeats."""

    def command(copies):
        script = shop.write("hour.scp", (f"u{copy} {entry.format('./' * copy)}" for copy in range(copies)))
        return [*MFCC, f"scp:{script}", "ark:/dev/null"]

    return shop.extra(command, 1, 3).seconds


def earmark_hour(shop, wav, *words):
    return shop.extra(lambda copies: shop.earmark(*words, *[wav] * copies, "--threads", 1, "--format", "csv"), 1, 3)


def corpus(shop):
    """Whole jobs on two cores, in units of the time that Kaldi needs for an hour's MFCCs."""
    unit = kaldi_hour(shop, "{}" + shop.speech()) / shop.options.scale
    folder = shop.options.data / "read-speech"
    shop.run(shop.earmark("fit", folder, "-o", "corpus.json"))
    for words, must, goal in (["analyze"], 3, 1.5), (["score", "-m", "corpus.json"], 0.8, 0.5):
        ours = shop.best(shop.earmark(*words, folder, "--format", "csv"))
        total, frames = (sum(map(float, ours.column(name))) for name in ("log_likelihood", "frames"))
        yield Row(f"`{words[0]}` on 65 minutes of FLAC, two cores", f"{ours.seconds:.2f} s", f"a unit: {unit:.2f} s",
                  ours.seconds / unit, must, goal, f"{total / frames:.2f} a frame", ours.peak_mb, at_most=True)


def hour16(shop):
    shop.run(["sox", shop.speech(), "opening.wav", "trim", 0, 60])
    shop.run(shop.earmark("features", "opening.wav", "--config", "kaldi", "-o", "made"))
    check = agree("Kaldi's MFCCs", np.load(shop.folder / "made/opening.npy"),
                  shop.kaldi_frames(["opening.wav"], 16000, "opening.ark")[0], 1e-4)
    ours = earmark_hour(shop, shop.speech(), "score", "-m", shop.speech_model)
    theirs = kaldi_hour(shop, "{}" + shop.speech())
    yield Row("One more hour of 16 kHz WAV, scored", per_hour(shop, ours.seconds),
              f"Kaldi, features only: {per_hour(shop, theirs)}", theirs / ours.seconds, 3, 5, check, ours.peak_mb)


def hour44(shop):
    wav = shop.speech(1, 44100, 2)
    ours = earmark_hour(shop, wav, "score", "-m", shop.speech_model)
    theirs = kaldi_hour(shop, f"sox {{}}{wav} -r 16000 -c 1 -t wav - |")
    plain = shop.run(shop.earmark("score", "-m", shop.speech_model, shop.speech(), "--format", "csv"))
    check = agree("the 16 kHz score", ours.column("per_frame")[0], plain.column("per_frame")[0], 1e-2)
    yield Row("The same at 44.1 kHz stereo", per_hour(shop, ours.seconds),
              f"sox and Kaldi: {per_hour(shop, theirs)}", theirs / ours.seconds, 1.5, 3, check, ours.peak_mb)


def tag(shop):
    ours = earmark_hour(shop, shop.speech(), "tag")
    theirs = kaldi_hour(shop, "{}" + shop.speech())
    yield Row("Time to tag one more hour", per_hour(shop, ours.seconds), f"Kaldi's MFCCs: {per_hour(shop, theirs)}",
              ours.seconds / theirs, 2, WEBRTC_TO_KALDI, "", ours.peak_mb, at_most=True)


def silero(shop):
    if not shop.options.silero:
        raise Disagreement("name Silero's network with --silero")
    ours = shop.best(shop.earmark("tag", shop.speech(), "--threads", 1, "--format", "csv"), cores=1)
    script = shop.options.data.parent / "peers/silero-speech"
    theirs = shop.run([sys.executable, script, shop.options.silero.resolve(), shop.speech()], cores=1)
    yield Row("An hour tagged, whole process", f"{ours.seconds:.2f} s", f"Silero VAD: {theirs.seconds:.1f} s",
              theirs.seconds / ours.seconds, 4, None, "", ours.peak_mb)


def digits(shop):
    if not shop.options.kaldi_words.is_file():
        raise Disagreement(f"{shop.options.kaldi_words} is missing; name Kaldi's recipe with --kaldi-words")
    train, test = (shop.options.data / f"digits/{part}.csv" for part in ("train", "test"))
    fit = shop.best(shop.earmark("fit", "--by-label", "--list", train, "-o", "digits.json"))
    answers = shop.best(shop.earmark("classify", "-m", "digits.json", "--list", test, "--format", "csv"))
    kaldi = shop.best([Path(shop.options.kaldi_words).resolve(), train, test, 8000])
    right = sum(answer == label for answer, (_, label) in zip(answers.column("label"), shop.listed("test")))
    theirs, total = kaldi.out.split()
    ours = fit.seconds + answers.seconds
    yield Row("Digits, WAV files to answers, two cores", f"{ours:.2f} s", f"Kaldi: {kaldi.seconds:.2f} s",
              kaldi.seconds / ours, 5, 8, f"{right} of {total} right, Kaldi {theirs}", fit.peak_mb)


def start(shop):
    command = shop.earmark("score", "-m", shop.speech_model, PROJECT / "audio/hello-world.wav")
    pairs = [(shop.run(command), shop.run([shop.java, "-version"])) for _ in range(7 * shop.options.runs)]
    ours, theirs = (statistics.median(run.seconds for run in runs) for runs in zip(*pairs))
    yield Row("Time to score one clip, whole process", f"{ours:.3f} s", f"java -version: {theirs:.3f} s",
              ours / theirs, 6, 3, "", pairs[0][0].peak_mb, at_most=True)


def threads(shop):
    if len(shop.cores) < 2:
        raise Disagreement("these rows need two cores")
    model = shop.speech_model
    shop.run(shop.earmark("fit", "--list", shop.clip_list(), "--iterations", 1, "-o", "clips.json"))

    def fit(start_model, *inputs):
        return lambda passes: ["fit", *inputs, "--init", start_model, "--iterations", passes,
                               "--tolerance", 0, "-o", "refitted.json"]

    jobs = [
        ("scoring all the digits once more", 4, 16,
         lambda copies: ["score", "-m", "clips.json", "--total", "--list", shop.clip_list(copies)]),
        ("scoring one more hour of one recording", 1, 4,
         lambda hours: ["score", "-m", model, shop.speech(hours)]),
        ("an EM pass over the digits", 30, 180, fit("clips.json", "--list", shop.clip_list())),
        ("an EM pass over one recording of an hour", 10, 60, fit(model, shop.speech())),
    ]
    for work, few, many, words in jobs:
        one, two = (shop.extra(lambda size: shop.earmark(*words(size), "--threads", count, "--format", "csv"),
                               few, many, cores=2) for count in (1, 2))
        check = agree("one thread's likelihood", *(run.column("log_likelihood") for run in (two, one)), 1e-9)
        yield Row(f"Two threads: {work}", f"{two.seconds:.3g} s", f"one thread: {one.seconds:.3g} s",
                  one.seconds / two.seconds, 1.7, 1.9, check, two.peak_mb)
