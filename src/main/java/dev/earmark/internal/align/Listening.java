package dev.earmark.internal.align;

import dev.earmark.internal.lexicon.Token;
import dev.earmark.math.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Learns a voice from a strict alignment of one utterance, less the words that seem to be wrong.
 */
final class Listening {
  private static final double BEAM = 100;
  private static final int MOST_STATES = 300;

  /** If no path reaches the end, about all that half a minute of speech has are kept. */
  private static final int ALL_STATES = 1500;

  /** A voice that is far from the model is aligned again as its transform improves. */
  private static final int MOST_ROUNDS = 3;

  /** A state that lasts longer has swallowed some other sound, and says nothing of the voice. */
  private static final int LONGEST_STATE = 25;

  /** A word is left out if its lead is negative, and this far under the median word's. */
  private static final double OUTLYING = 3;

  private Listening() {}

  static SpeakerStatistics to(Acoustics model, Frames cepstra, List<Token> tokens) {
    PhoneHmms hmms = model.inContext();
    WordGraph graph =
        TranscriptGraph.strict(
            model.phones(), hmms, tokens, 0, tokens.size(), TranscriptGraph.Ends.FIXED);
    SpeakerStatistics voice = new SpeakerStatistics();
    double median = Double.NEGATIVE_INFINITY;
    for (int round = 0; round < MOST_ROUNDS && median < 0; round++) {
      StateScores scores = new StateScores(hmms, new Observations(cepstra, voice.transform()));
      List<Step> path = graph.best(scores, 0, cepstra.count(), BEAM, MOST_STATES);
      path =
          path.isEmpty()
              ? graph.best(scores, 0, cepstra.count(), Double.POSITIVE_INFINITY, ALL_STATES)
              : path;
      List<PathWord> words = PathWord.of(path);
      words.removeIf(PathWord::isHurried);
      if (words.isEmpty()) {
        break;
      }
      double[] leads = words.stream().mapToDouble(word -> lead(word, scores)).toArray();
      median = Arrays.stream(leads).sorted().toArray()[leads.length / 2];
      List<Step> telling = new ArrayList<>();
      for (int index = 0; index < leads.length; index++) {
        if (leads[index] >= Math.min(0, median - OUTLYING)) {
          telling.addAll(words.get(index).steps());
        }
      }
      telling.removeIf(step -> step.frames() > LONGEST_STATE);
      voice = new SpeakerStatistics();
      voice.add(telling, scores);
    }
    return voice;
  }

  /** How much better than any speech a word explains each of its frames. */
  private static double lead(PathWord word, StateScores scores) {
    double lead = 0;
    for (Step step : word.steps()) {
      for (int t = step.start(); t < step.end(); t++) {
        lead += scores.node(step.row(), t) - scores.node(PhoneHmms.SPEECH_ROW, t);
      }
    }
    return lead / word.frames();
  }
}
