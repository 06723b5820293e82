package dev.earmark.internal.align;

import dev.earmark.internal.chain.Crossings;
import dev.earmark.internal.chain.LazyScores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Moves the borders of a best path to their means over all the paths near it. */
final class Edges {
  /** Neighbouring frames say much the same, so their scores count for this much. */
  private static final double SCALE = 0.1;

  private static final double CHANGE_WEIGHT = 1.5;
  private static final int REACH = 8;

  private Edges() {}

  /** The frame, with a fraction, at which each step starts; and then the end of the last. */
  static double[] expected(List<Step> steps, LazyScores scores, StateScores states) {
    PhoneHmms hmms = states.hmms;
    Crossings.Stay[] stays = new Crossings.Stay[steps.size()];
    for (int index = 0; index < stays.length; index++) {
      Step step = steps.get(index);
      double logStay = step.row() < hmms.rows() ? Math.log(hmms.stay(step.row())) : 0;
      stays[index] =
          new Crossings.Stay(step.row(), step.start(), logStay, step.place().state() == 0);
    }
    LazyScores softened =
        new LazyScores() {
          @Override
          public double node(int row, int frame) {
            return SCALE * scores.node(row, frame);
          }

          @Override
          public double opening(int frame) {
            return CHANGE_WEIGHT * states.observations.change(frame);
          }
        };
    int end = steps.get(stays.length - 1).end();
    double[] edges =
        Arrays.copyOf(Crossings.expected(stays, end, softened, REACH), stays.length + 1);
    edges[stays.length] = end;
    return edges;
  }

  /** The same path with its borders at the nearest whole frames. */
  static List<Step> rounded(List<Step> steps, StateScores scores) {
    double[] edges = expected(steps, scores, scores);
    List<Step> moved = new ArrayList<>();
    for (int index = 0; index < steps.size(); index++) {
      moved.add(steps.get(index).over((int) (edges[index] + 0.5), (int) (edges[index + 1] + 0.5)));
    }
    return moved;
  }
}
