package dev.earmark.internal.align;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Ties the states of phones in context. Each state of each phone has a tree of questions about its
 * two neighbours, whose leaves are rows of a {@link PhoneHmms}.
 *
 * <p>A neighbour is a number: {@link #PAUSE}, {@link #UNSEEN}, or a phone {@link #inWord} or {@link
 * #acrossWords}. Only the outermost state of a word sees into the next word, which keeps graphs
 * small.
 *
 * @param roots for each phone and then each of its states, a branch
 * @param questions a branch of 0 or more is one of these, and any other is the row {@code ~branch}
 */
public record ContextTree(int[] roots, List<Question> questions) implements Serializable {
  static final int STATES = 3;
  static final int PAUSE = 0;

  /** The edge of the word, for a state that does not see past it. */
  static final int UNSEEN = 1;

  /** Whether the left or the right neighbour is in a set, and the branch for each answer. */
  public record Question(boolean left, BitSet neighbours, int yes, int no)
      implements Serializable {}

  static int inWord(int phone) {
    return phone < 0 ? UNSEEN : 2 + 2 * phone;
  }

  static int acrossWords(int phone) {
    return phone < 0 ? PAUSE : 3 + 2 * phone;
  }

  /** A row for each state of each phone, whatever its neighbours. */
  static ContextTree withoutContext(int phones) {
    int[] roots = new int[STATES * phones];
    Arrays.setAll(roots, root -> ~(PhoneHmms.FIRST_PHONE_ROW + root));
    return new ContextTree(roots, List.of());
  }

  int row(int phone, int state, int left, int right) {
    int branch = roots[STATES * phone + state];
    while (branch >= 0) {
      Question question = questions.get(branch);
      branch = question.neighbours.get(question.left ? left : right) ? question.yes : question.no;
    }
    return ~branch;
  }
}
