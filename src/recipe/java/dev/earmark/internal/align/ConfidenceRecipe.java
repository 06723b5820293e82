package dev.earmark.internal.align;

import dev.earmark.internal.lexicon.Token;
import dev.earmark.internal.math.Sequence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Fits the weights of {@link Confidence} by logistic regression. Speech that the models never heard
 * is aligned to its own transcript, to copies in which words are replaced, and to the transcript of
 * another recording.
 */
final class ConfidenceRecipe {
  /** In a changed transcript, one word in so many is wrong. */
  private static final int WRONG_EVERY = 3;

  private static final int FOREIGN_EVERY = 30;
  private static final int NEWTON_STEPS = 12;

  private record Example(double[] evidence, boolean right) {}

  /** A phone's evidence lacks its word's log-odds until the words are fitted. */
  private record PhoneExample(Example phone, Example word) {}

  private final List<Example> words = new ArrayList<>();
  private final List<PhoneExample> phones = new ArrayList<>();
  private final Random random = new Random(1);

  /** Adds the examples that one model gives. Half the wrong words are common, and half any word. */
  void add(Acoustics model, List<Sequence<Script>> sequences) {
    Aligner aligner = new Aligner(model);
    Map<String, SpeakerStatistics> speakers = new HashMap<>();
    List<Token> spoken = new ArrayList<>();
    for (Sequence<Script> one : sequences) {
      SpeakerStatistics own = aligner.listen(one.frames(), one.target().tokens());
      speakers.merge(one.target().speaker(), own, (earlier, later) -> earlier.add(1, later));
      spoken.addAll(one.target().tokens());
    }
    List<Token> rareWords = spoken.stream().distinct().toList();
    for (Sequence<Script> one : sequences) {
      Passage passage = aligner.passage(one.frames(), speakers.get(one.target().speaker()));
      List<Token> said = one.target().tokens();
      String[] truth = phoneAtEachFrame(new Placement(passage, said, 0, said.size()), passage);
      boolean foreign = random.nextInt(FOREIGN_EVERY) == 0;
      List<Token> changed = new ArrayList<>(said);
      for (int at = 0; at < said.size(); at++) {
        if (foreign || random.nextInt(WRONG_EVERY) == 0) {
          List<Token> pool = foreign || random.nextBoolean() ? spoken : rareWords;
          changed.set(at, pool.get(random.nextInt(pool.size())));
        }
      }
      add(passage, said, changed, truth);
    }
  }

  private void add(Passage passage, List<Token> said, List<Token> written, String[] truth) {
    Placement placement = new Placement(passage, written, 0, written.size());
    Confidence confidence = new Confidence(passage, placement.path, placement.forced);
    List<PathWord> placed = PathWord.of(placement.path);
    for (int index = 0; index < placed.size(); index++) {
      PathWord word = placed.get(index);
      boolean right = said.get(word.token()).phones().equals(written.get(word.token()).phones());
      Example own = new Example(confidence.wordEvidence(index), right);
      words.add(own);
      for (int phone = 0; phone < word.phones(); phone++) {
        Step middle = word.phone(phone).get(1);
        String name = word.said().pronunciation().phones().get(phone);
        boolean there = name.equals(truth[(middle.start() + middle.end()) / 2]);
        phones.add(
            new PhoneExample(new Example(confidence.phoneEvidence(index, phone, 0.5), there), own));
      }
    }
  }

  private static String[] phoneAtEachFrame(Placement placement, Passage passage) {
    String[] names = new String[passage.frames()];
    for (Step step : placement.path) {
      Place.Said said = step.place().said();
      String name = said == null ? "" : said.pronunciation().phones().get(step.place().phone());
      Arrays.fill(names, step.start(), step.end(), name);
    }
    return names;
  }

  /** The two lines for {@link Confidence}, and how well the words are told apart. */
  String fit() {
    double[] ofWords = regress(words);
    for (PhoneExample example : phones) {
      double word = Confidence.probability(ofWords, example.word.evidence);
      example.phone.evidence[1] = Math.log(word / (1 - word));
    }
    double[] ofPhones = regress(phones.stream().map(PhoneExample::phone).toList());
    return "WORD_WEIGHTS = %s;%nPHONE_WEIGHTS = %s;%ndoubted: %.3f of wrong words, %.3f of right ones"
        .formatted(
            format(ofWords), format(ofPhones), doubted(ofWords, false), doubted(ofWords, true));
  }

  private double doubted(double[] weights, boolean right) {
    return words.stream()
        .filter(word -> word.right == right)
        .mapToInt(word -> Confidence.probability(weights, word.evidence) < 0.5 ? 1 : 0)
        .average()
        .orElseThrow();
  }

  private static double[] regress(List<Example> examples) {
    int size = examples.get(0).evidence.length;
    DMatrixRMaj weights = new DMatrixRMaj(size, 1);
    for (int step = 0; step < NEWTON_STEPS; step++) {
      DMatrixRMaj curvature = CommonOps_DDRM.identity(size);
      DMatrixRMaj gradient = weights.copy();
      CommonOps_DDRM.changeSign(gradient);
      for (Example example : examples) {
        DMatrixRMaj evidence = DMatrixRMaj.wrap(size, 1, example.evidence);
        double chance = Confidence.probability(weights.data, example.evidence);
        CommonOps_DDRM.addEquals(gradient, (example.right ? 1 : 0) - chance, evidence);
        CommonOps_DDRM.multAddTransB(chance * (1 - chance), evidence, evidence, curvature);
      }
      DMatrixRMaj move = new DMatrixRMaj(size, 1);
      CommonOps_DDRM.solve(curvature, gradient, move);
      CommonOps_DDRM.addEquals(weights, move);
    }
    return weights.data;
  }

  private static String format(double[] weights) {
    return Arrays.stream(weights)
        .mapToObj(weight -> String.format(Locale.ROOT, "%.2f", weight))
        .collect(Collectors.joining(", ", "{", "}"));
  }
}
