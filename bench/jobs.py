"""Every command on small and large inputs, through the launcher and through the library."""

import shutil
from functools import cache

from workshop import PROJECT, Row

SAMPLES = PROJECT / "audio"


@cache
def library(shop):
    """A plain JVM: the vector module, and none of the launcher's other flags."""
    jar = PROJECT / "target/earmark.jar"
    shop.run([f"{shop.java}c", "-cp", jar, "-d", "classes", PROJECT / "bench/Jobs.java"])
    return [shop.java, "--add-modules=jdk.incubator.vector", "-cp", f"{jar}:classes", "Jobs"]


@cache
def converted(shop, extension):
    name = f"hour.{extension}"
    shop.run(["ffmpeg", "-loglevel", "error", "-i", shop.speech(), name])
    return name


@cache
def digit_folders(shop):
    """The digits in a folder for each word."""
    for path, label in shop.clips:
        (shop.folder / "digits" / label).mkdir(parents=True, exist_ok=True)
        shutil.copy(path, shop.folder / "digits" / label)
    shop.run(shop.earmark("fit", "digits", "--by-label", "-o", "words.json"))
    return "digits"


@cache
def sentences(shop):
    (shop.folder / "sentences").mkdir()
    for path in (shop.options.data / "timit").rglob("*"):
        if path.suffix in (".flac", ".lab"):
            shutil.copy(path, shop.folder / "sentences" / f"{path.parent.name}-{path.name}")
    return "sentences"


def table(shop):
    """The job, its input with a description, and its model."""
    data, lone, digits = shop.options.data, shop.speech_model, digit_folders(shop)
    small = SAMPLES / "takes", "3 WAV files of 7 s"
    clips = digits, "3,000 short WAV files"
    inputs = [small, clips, (data / "read-speech", "65 min in FLAC files"), (data / "noise", "42 min in Ogg files"),
              (shop.speech(), "an hour of WAV"), (converted(shop, "flac"), "an hour of FLAC"),
              (converted(shop, "mp3"), "an hour of MP3")]
    for job, model in ("analyze", None), ("score", lone), ("tag", None):
        yield from ((job, *described, model) for described in inputs)
    for job in "fit", "features":
        yield from ((job, *described, None) for described in inputs[:3])
    yield "fit --by-label", SAMPLES / "words", "40 short WAV files", None
    yield "fit --by-label", *clips, None
    yield "classify", *clips, "words.json"
    yield "evaluate", *clips, "words.json"
    yield "fit-crf", *small, None
    yield "fit-crf", data / "birdsong/train", "3 min of birdsong", None
    yield "align", sentences(shop), "80 sentences", None


def every(shop):
    for job, path, described, model in table(shop):
        words = [*job.split(), path, *(["-m", model] if model else [])]
        words += ["-o", "frames"] if job == "features" else ["-o", "made.json"] if job.startswith("fit") else []
        command = shop.best(shop.earmark(*words))
        called = shop.best([*library(shop), job, path, *([model] if model else [])])
        shutil.rmtree(shop.folder / "frames", ignore_errors=True)
        yield Row(f"`{job}`, {described}", f"library: {called.seconds:.2f} s", f"command: {command.seconds:.2f} s",
                  called.seconds / command.seconds, 1.5, None, "", command.peak_mb, at_most=True)
