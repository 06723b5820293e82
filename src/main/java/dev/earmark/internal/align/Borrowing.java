package dev.earmark.internal.align;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Makes HMMs for one set of phones by copying those of the nearest phones in another. */
final class Borrowing {
  private final PhoneHmms source;

  /** For each new phone, the one that it copies, or -1 for any speech. */
  private final int[] nearest;

  private final List<ContextTree.Question> questions = new ArrayList<>();

  /** For each new row, the one that it copies. */
  private final List<Integer> rows =
      new ArrayList<>(List.of(PhoneHmms.PAUSE_ROW, PhoneHmms.SPEECH_ROW));

  private Borrowing(PhoneHmms source, int[] nearest) {
    this.source = source;
    this.nearest = nearest;
  }

  static Acoustics borrow(Acoustics source, PhoneSet phones) {
    int[] nearest = phones.names().stream().mapToInt(source.phones()::number).toArray();
    return new Acoustics(
        phones,
        new Borrowing(source.inContext(), nearest).copy(),
        new Borrowing(source.alone(), nearest).copy());
  }

  private PhoneHmms copy() {
    int states = ContextTree.STATES;
    int[] roots = new int[states * nearest.length];
    for (int root = 0; root < roots.length; root++) {
      int phone = nearest[root / states];
      roots[root] =
          copy(
              phone < 0
                  ? ~PhoneHmms.SPEECH_ROW
                  : source.tree().roots()[states * phone + root % states]);
    }
    return new PhoneHmms(
        new ContextTree(roots, questions),
        rows.stream().map(source.mixtures()::get).toList(),
        rows.stream().mapToDouble(source::stay).toArray());
  }

  private int copy(int branch) {
    if (branch < 0) {
      rows.add(~branch);
      return ~(rows.size() - 1);
    }
    ContextTree.Question question = source.tree().questions().get(branch);
    BitSet asked = question.neighbours();
    BitSet neighbours = asked.get(0, ContextTree.inWord(0));
    for (int phone = 0; phone < nearest.length; phone++) {
      neighbours.set(ContextTree.inWord(phone), asked.get(ContextTree.inWord(nearest[phone])));
      neighbours.set(
          ContextTree.acrossWords(phone), asked.get(ContextTree.acrossWords(nearest[phone])));
    }
    int yes = copy(question.yes());
    int no = copy(question.no());
    questions.add(new ContextTree.Question(question.left(), neighbours, yes, no));
    return questions.size() - 1;
  }
}
