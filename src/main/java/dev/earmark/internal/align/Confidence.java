package dev.earmark.internal.align;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The probability that a word or a phone was said where a path puts it: a logistic function of how
 * it scores against the phone loop. ConfidenceRecipe fits the weights, on speakers that the models
 * never heard and transcripts in which some words were changed.
 */
final class Confidence {
  private static final double[] WORD_WEIGHTS = {
    3.07, -0.26, 1.62, 0.14, 0.42, -0.67, -0.24, 0.73, 1.14, 0.90, -0.82, -1.68, -0.10, -0.55
  };
  private static final double[] PHONE_WEIGHTS = {2.03, 0.65, 0.23, 0.62, -0.21};

  /** So many words to each side show how well this voice and this text fit in general. */
  private static final int NEIGHBOURS = 5;

  /** Taken from a word's log-odds: a wrong word that passes costs more than a needless look. */
  private static final double CAUTION = 0.5;

  private static final double LEAST = 0.001;

  private final Passage passage;
  private final List<Step> path;
  private final List<PathWord> words;
  private final BitSet forced;
  private final double[] gains;

  /** The forced tokens are those that the best path passed over. */
  Confidence(Passage passage, List<Step> path, BitSet forced) {
    this.passage = passage;
    this.path = path;
    this.forced = forced;
    words = PathWord.of(path);
    gains = words.stream().mapToDouble(word -> passage.gain(word.steps())).toArray();
  }

  double ofWord(int index) {
    double[] evidence = wordEvidence(index);
    evidence[0] -= CAUTION / WORD_WEIGHTS[0];
    PathWord word = words.get(index);
    // Any phones fit music or silence as well as the loop's do, so a fit there proves nothing.
    double heard =
        forced.get(word.token())
            ? (double) passage.speechFrames(word.start(), word.end()) / word.frames()
            : 1;
    return Math.max(LEAST, heard * probability(WORD_WEIGHTS, evidence));
  }

  double ofPhone(int index, int phone, double ofWord) {
    return probability(PHONE_WEIGHTS, phoneEvidence(index, phone, ofWord));
  }

  double[] wordEvidence(int index) {
    PathWord word = words.get(index);
    double usual = usualGain(index);
    double worst = 0;
    double mean = 0;
    double hurried = 0;
    double longest = 0;
    for (int phone = 0; phone < word.phones(); phone++) {
      List<Step> steps = word.phone(phone);
      double gain = passage.gain(steps);
      worst = Math.min(worst, gain - usual * frames(steps));
      mean += gain / frames(steps) / word.phones();
      hurried += Math.min(0, stretch(steps) + 0.5);
      longest = Math.max(longest, stretch(steps) - 0.5);
    }
    return new double[] {
      1,
      soft(gains[index] / word.frames()),
      soft(gains[index] / 20),
      soft(passage.gainAlone(word.steps()) / word.frames()),
      soft(mean),
      soft(worst / 20),
      soft(usual),
      hurried,
      longest,
      Math.log(word.phones()),
      forced.get(word.token()) ? 1 : 0,
      isFiller(word.first() - 1) + isFiller(word.next()),
      soft(edgeGain(word) / 20),
      forcedShare(index)
    };
  }

  double[] phoneEvidence(int index, int phone, double ofWord) {
    List<Step> steps = words.get(index).phone(phone);
    return new double[] {
      1,
      Math.log(ofWord / (1 - ofWord)),
      soft(passage.gain(steps) / frames(steps)),
      soft(passage.gainAlone(steps) / frames(steps)),
      Math.abs(stretch(steps))
    };
  }

  /** The median gain a frame of the words around, drawn towards 0 if they are few. */
  private double usualGain(int index) {
    double[] around =
        around(index)
            .mapToDouble(other -> other == index ? 0 : gains[other] / words.get(other).frames())
            .sorted()
            .toArray();
    return (around[around.length / 2] + around[(around.length - 1) / 2]) / 2;
  }

  private double forcedShare(int index) {
    return around(index)
            .filter(other -> other != index && forced.get(words.get(other).token()))
            .count()
        / (double) around(index).count();
  }

  private IntStream around(int index) {
    return IntStream.range(
        Math.max(0, index - NEIGHBOURS), Math.min(words.size(), index + NEIGHBOURS + 1));
  }

  /** A wrong word also spoils the phones that touch it. */
  private double edgeGain(PathWord word) {
    List<Step> touching =
        new ArrayList<>(path.subList(Math.max(0, word.first() - 2), word.first()));
    touching.addAll(path.subList(word.next(), Math.min(path.size(), word.next() + 2)));
    touching.removeIf(step -> !step.inWord());
    return passage.gain(touching);
  }

  private double isFiller(int step) {
    return step >= 0 && step < path.size() && path.get(step).place().isFiller() ? 1 : 0;
  }

  /** The log of a phone's length over its usual one. */
  private double stretch(List<Step> steps) {
    double usual = 0;
    for (Step step : steps) {
      usual += 1 / (1 - passage.inContext.hmms.stay(step.row()));
    }
    return Math.log(frames(steps) / usual);
  }

  private static int frames(List<Step> steps) {
    return steps.get(steps.size() - 1).end() - steps.get(0).start();
  }

  /** Nearly the value itself near 0, and its logarithm far out. */
  private static double soft(double value) {
    return Math.copySign(2 * Math.log(1 + Math.abs(value) / 2), value);
  }

  static double probability(double[] weights, double[] evidence) {
    double logOdds = 0;
    for (int i = 0; i < weights.length; i++) {
      logOdds += weights[i] * evidence[i];
    }
    return LEAST + (1 - 2 * LEAST) / (1 + Math.exp(-logOdds));
  }
}
