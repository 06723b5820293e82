"""The rows that time one pass over the digits' frames, on one core."""

import json
from functools import cache

import numpy as np
import pycrfsuite
from hmmlearn.hmm import GMMHMM

from workshop import PROJECT, Row, agree

KALDI_COPIES = 9


def speed(shop, seconds):
    return f"{sum(map(len, shop.frames)) / seconds / 1e6:.3g} M frames/s"


def row(shop, work, ours, peer, theirs, must, goal, check):
    return Row(work, speed(shop, ours), f"{peer}: {speed(shop, theirs)}", theirs / ours, must, goal, check)


@cache
def driver(shop):
    jar = PROJECT / "target/earmark.jar"
    shop.run([f"{shop.java}c", "-cp", jar, "-d", "classes", PROJECT / "bench/Passes.java"])
    return [shop.java, "--add-modules=jdk.incubator.vector", "-XX:+UseSerialGC", "-Xmn32m",
            f"@{PROJECT}/config/compiler.options",
            f"-Dcpu={shop.options.cpu}", "-cp", f"{jar}:classes", "Passes"]


def earmark(shop, *words):
    """The seconds for one pass and its log-likelihood, from Passes.java."""
    return [float(word) for word in shop.run([*driver(shop), *words], cores=1).out.split()]


def kaldi(shop, program, output):
    """The seconds for one more pass, with the HMM's 15 Gaussians as one mixture."""
    hmm = shop.hmm("diagonal")
    variances = np.reshape(hmm["covariances"], (15, -1))

    def numbers(matrix):
        return "[ " + "\n".join(" ".join(map(str, line)) for line in np.atleast_2d(matrix)) + " ]"

    shop.write("gmm.txt", ["<DiagGMM>", "<WEIGHTS>", numbers(np.ravel(hmm["weights"]) / 5),
                           "<MEANS_INVVARS>", numbers(np.reshape(hmm["means"], (15, -1)) / variances),
                           "<INV_VARS>", numbers(1 / variances), "</DiagGMM>"])
    for copies in 1, KALDI_COPIES:
        (shop.folder / f"{copies}.ark").write_bytes((shop.folder / "digits.ark").read_bytes() * copies)
    return shop.extra(lambda copies: [program, "gmm.txt", f"ark:{copies}.ark", output], 1, KALDI_COPIES).seconds


def hmmlearn(shop, covariance):
    """The same HMM in hmmlearn, ready for one update, and the frames as it takes them."""
    hmm = shop.hmm(covariance)
    peer = GMMHMM(5, 3, covariance_type=covariance.removesuffix("onal"), init_params="", n_iter=1)
    peer.startprob_, peer.transmat_ = np.array(hmm["start"]), np.array(hmm["transitions"])
    peer.weights_, peer.means_ = np.array(hmm["weights"]), np.array(hmm["means"])
    peer.covars_ = np.array(hmm["covariances"])
    frames = np.concatenate(shop.frames).astype(float)
    peer._init = lambda *_: peer._init_covar_priors() or peer._fix_priors_shape()  # No k-means.
    peer.n_features = frames.shape[1]
    return peer, frames, [len(clip) for clip in shop.frames]


def updated(shop, covariance):
    """Earmark's and hmmlearn's seconds for an EM pass, and how well one update agrees."""
    peer, frames, lengths = hmmlearn(shop, covariance)
    ours, likelihood = earmark(shop, "em", f"{covariance}.json")
    start = shop.clock()
    peer.fit(frames, lengths)
    theirs = shop.clock() - start
    after = json.loads((shop.folder / "updated.json").read_text())["hmms"][0]
    checks = [agree("hmmlearn's likelihood", likelihood, peer.monitor_.history[0], 1e-9),
              agree("new means", after["means"], peer.means_, 1e-8)]
    return ours, theirs, ", ".join(checks)


def em(shop):
    ours, _, check = updated(shop, "diagonal")
    theirs = kaldi(shop, "gmm-global-acc-stats", "statistics")
    yield row(shop, "EM pass, diagonal", ours, "Kaldi", theirs, 9, 14, check)


def full(shop):
    ours, theirs, check = updated(shop, "full")
    yield row(shop, "EM pass, full covariance", ours, "hmmlearn", theirs, 25, 50, check)


def score(shop):
    peer, frames, lengths = hmmlearn(shop, "diagonal")
    ours, likelihood = earmark(shop, "score", "diagonal.json")
    theirs = kaldi(shop, "gmm-global-get-frame-likes", "ark:likelihoods")
    # An HMM that forgets its state at every frame is Kaldi's mixture.
    flat = shop.save({**shop.hmm("diagonal"), "start": [0.2] * 5, "transitions": [[0.2] * 5] * 5}, "flat.json")
    mixed = shop.run(shop.earmark("score", "-m", flat, "digits.npy", "--format", "csv"))
    text = shop.run(["gmm-global-get-frame-likes", "gmm.txt", "ark:digits.ark", "ark,t:-"]).out
    total = sum(float(word) for line in text.splitlines() for word in line.split()[2:-1])
    checks = [agree("Kaldi's likelihood", mixed.column("log_likelihood")[0], total, 1e-5),
              agree("hmmlearn's", likelihood, peer.score(frames, lengths), 1e-9)]
    yield row(shop, "Scoring, diagonal", ours, "Kaldi", theirs, 9, 14, ", ".join(checks))


def crf(shop):
    """Two labels are loud and quiet frames. Ten are the digit, less one in the quiet frames."""
    frames = np.concatenate(shop.frames)
    frames = (frames - frames.mean(0)) / frames.std(0)
    np.save(shop.folder / "scaled.npy", frames)
    lengths = [len(clip) for clip in shop.frames]
    borders = np.cumsum(lengths)[:-1]
    names = [str(column) for column in range(frames.shape[1])]
    items = [pycrfsuite.ItemSequence([dict(zip(names, frame)) for frame in clip.tolist()])
             for clip in np.split(frames, borders)]
    quiet = (frames[:, 0] < 0).astype(int)
    digit = np.repeat([int(label) for _, label in shop.clips], lengths)
    for count, labels in (2, quiet), (10, (digit - quiet) % 10):
        shop.write("labels.txt", labels)
        truths = [list(map(str, part)) for part in np.split(labels, borders)]
        theirs, tagger = crfsuite(shop, items, truths)
        info = tagger.info()
        shop.write("weights.txt",
                   [info.transitions.get((str(a), str(b)), 0) for a in range(count) for b in range(count)]
                   + [info.state_features.get((name, str(a)), 0) for a in range(count) for name in names])
        total = sum(tagger.set(clip) or np.log(tagger.probability(truth)) for clip, truth in zip(items, truths))
        ours, likelihood = earmark(shop, "crf", count)
        check = agree("CRFsuite's likelihood", likelihood, total, 1e-5)  # It lists six decimals of a weight.
        yield row(shop, f"Linear CRF gradient, {count} labels", ours, "CRFsuite", theirs, 6, 10, check)


def crfsuite(shop, items, truths):
    """The seconds for one gradient, by CRFsuite's own log, and the model after a few steps."""
    trainer = pycrfsuite.Trainer(verbose=False)
    trainer.set_params({"feature.minfreq": -1e30, "feature.possible_states": True,
                        "feature.possible_transitions": True, "max_iterations": 12})
    for clip, truth in zip(items, truths):
        trainer.append(clip, truth)
    trainer.train(str(shop.folder / "crfsuite.model"))
    steps = trainer.logparser.iterations[1:]
    tagger = pycrfsuite.Tagger()
    tagger.open(str(shop.folder / "crfsuite.model"))
    return sum(step["time"] for step in steps) / sum(step["linesearch_trials"] for step in steps), tagger
