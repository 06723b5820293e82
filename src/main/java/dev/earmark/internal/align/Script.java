package dev.earmark.internal.align;

import dev.earmark.internal.lexicon.Token;
import java.io.Serializable;
import java.util.List;

/**
 * What was said in a run of frames, and by whom.
 *
 * @param cut whether the frames were cut from a long recording
 */
public record Script(String speaker, List<Token> tokens, boolean cut) implements Serializable {
  /** The fewest frames that hold the usual reading of some tokens. */
  public static int shortest(List<Token> tokens) {
    int phones = 0;
    for (Token token : tokens) {
      phones += token.phones().size();
    }
    return ContextTree.STATES * phones;
  }
}
