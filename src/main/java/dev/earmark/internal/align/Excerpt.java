package dev.earmark.internal.align;

import dev.earmark.internal.hmm.FlatStart;
import dev.earmark.internal.lexicon.Token;
import dev.earmark.math.Frames;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Some frames of a long recording, and the tokens that were said in them: a piece to train on. */
public record Excerpt(int start, int end, int from, int to) {
  /** How far from its ends an even pace through a recording still finds the right words. */
  private static final int END_FRAMES = 1000;

  /** The two ends of a long recording, which is all that can be known with no model. */
  public static List<Excerpt> ends(Frames cepstra, List<Token> tokens) {
    double[] levels = new double[cepstra.count()];
    Arrays.setAll(levels, t -> cepstra.get(t, 0));
    boolean[] quiet = FlatStart.quiet(levels, TrainingPass.SHORTEST_QUIET);
    int[] loud = IntStream.range(0, quiet.length).filter(t -> !quiet[t]).toArray();
    int own = Math.min(END_FRAMES, loud.length / 2);
    double phones = Script.shortest(tokens) * (double) own / loud.length;
    int head = 0;
    int tail = tokens.size();
    while (Script.shortest(tokens.subList(0, head)) < phones) {
      head++;
    }
    while (Script.shortest(tokens.subList(tail, tokens.size())) < phones) {
      tail--;
    }
    int last = loud.length - 1;
    return List.of(
        new Excerpt(Math.max(0, loud[0] - END_FRAMES), loud[own], 0, head),
        new Excerpt(
            loud[last - own],
            Math.min(quiet.length, loud[last] + END_FRAMES),
            tail,
            tokens.size()));
  }
}
