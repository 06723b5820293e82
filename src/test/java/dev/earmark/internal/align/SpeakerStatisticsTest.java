package dev.earmark.internal.align;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.gmm.Mixture;
import dev.earmark.internal.lexicon.Token;
import dev.earmark.math.Frames;
import dev.earmark.task.Earmark;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpeakerStatisticsTest {
  private static final Acoustics MODEL = Earmark.aligner().acoustics();
  private static final List<Token> TEXT =
      Earmark.aligner().lexicon().tokens("the ferry leaves at nine so don't be late");

  private static double likelihood(Frames cepstra, SpeakerTransform transform) {
    StateScores scores = new StateScores(MODEL.inContext(), new Observations(cepstra, transform));
    double sum = 0;
    for (Step step :
        TranscriptGraph.strict(
                MODEL.phones(), scores.hmms, TEXT, 0, TEXT.size(), TranscriptGraph.Ends.FIXED)
            .best(scores, 0, cepstra.count(), 1000, 1000)) {
      for (int t = step.start(); t < step.end() && step.inWord(); t++) {
        sum += scores.node(step.row(), t) / cepstra.count();
      }
    }
    return sum;
  }

  private static Frames cepstra() {
    return new PhoneFrontEnd().read(Recording.of(Path.of("audio/sentences/f2/ferry.wav")));
  }

  @Test
  void aTransformUndoesAChangeOfColour() {
    double[][] rows = cepstra().toRows();
    for (double[] row : rows) {
      row[2] += 4;
      row[3] += 0.4 * row[1];
    }
    Frames changed = Frames.ofRows(rows);
    // Much speech of the same kind, so that the prior does not hold the estimate back.
    SpeakerStatistics heard =
        new SpeakerStatistics().add(20, new Aligner(MODEL).listen(changed, TEXT));
    double original = likelihood(cepstra(), SpeakerTransform.NONE);
    assertThat(likelihood(changed, SpeakerTransform.NONE)).isLessThan(original - 0.5);
    assertThat(likelihood(changed, heard.transform())).isGreaterThan(original);
  }

  @Test
  void aRowScoresAsItsBestGaussian() {
    StateScores scores =
        new StateScores(MODEL.inContext(), new Observations(cepstra(), SpeakerTransform.NONE));
    float[] frame = new float[Observations.DIMENSIONS];
    for (int t = 0; t < scores.observations.frames; t += 37) {
      scores.observations.adapted(t, frame);
      Mixture mixture = MODEL.inContext().mixtures().get(t);
      double best = Double.NEGATIVE_INFINITY;
      for (int k = 0; k < mixture.components(); k++) {
        double density = Math.log(mixture.weights()[k]);
        for (int d = 0; d < frame.length; d++) {
          double variance = mixture.variance(k, d);
          density -=
              0.5
                  * (Math.log(2 * Math.PI * variance)
                      + Math.pow(frame[d] - mixture.mean(k)[d], 2) / variance);
        }
        best = Math.max(best, density);
      }
      assertThat(scores.node(t, t)).isCloseTo(best, within(0.01));
    }
  }
}
