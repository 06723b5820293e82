package dev.earmark.cli;

import dev.earmark.corpus.Entry;
import dev.earmark.screen.Finding;
import dev.earmark.screen.Screening;
import dev.earmark.screen.Stretch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Tells people and scripts what was found in recordings. */
final class FindingsText {
  static final Option<Boolean> GATE =
      Option.flag("fail-on-findings", "Exit with 3 if any recording has a finding");

  private static final int MOST_RECORDINGS = 12;
  private static final int MOST_STRETCHES = 3;

  private final Console console;
  private final boolean gated;

  /** The oddest so far, so that a corpus of any size costs no memory. */
  private final List<Odd> oddest = new ArrayList<>();

  private int count;
  private int oddCount;

  private record Odd(Entry entry, Screening screening) {}

  FindingsText(Invocation run) {
    console = run.console();
    gated = run.arguments().get(GATE);
  }

  void add(Entry entry, Screening screening) {
    count++;
    if (!screening.needsListen()) {
      return;
    }
    if (gated) {
      console.found();
    }
    oddCount++;
    oddest.add(new Odd(entry, screening));
    oddest.sort(Comparator.comparing(Odd::screening, Screening.ODDEST_FIRST));
    if (oddest.size() > MOST_RECORDINGS) {
      oddest.remove(MOST_RECORDINGS);
    }
  }

  /** Prints the recordings that need a listen, each with what is odd about it and where. */
  void print() throws IOException {
    if (oddCount == 0) {
      console.println("\nNothing odd was found.");
      return;
    }
    console.println(
        "\n" + oddCount + " of " + count + (oddCount == 1 ? " needs" : " need") + " a listen:");
    for (Odd odd : oddest) {
      console.println(Console.printable(odd.entry.name()));
      for (Finding finding : odd.screening.findings()) {
        console.println(
            "  "
                + finding.kind().word()
                + ": "
                + finding.description()
                + where(finding, odd.entry));
      }
    }
    if (oddCount > oddest.size()) {
      console.println(
          "and " + (oddCount - oddest.size()) + " more, whose findings are in the table");
    }
  }

  private static String where(Finding finding, Entry entry) {
    boolean timed = entry.input().isRecording();
    List<Stretch> stretches = finding.stretches();
    StringJoiner text =
        new StringJoiner(", ", timed ? " (at " : " (frames ", ")").setEmptyValue("");
    for (Stretch stretch : stretches.subList(0, Math.min(MOST_STRETCHES, stretches.size()))) {
      text.add(
          timed
              ? clock(stretch.start()) + " to " + clock(stretch.end())
              : (long) stretch.start() + " to " + (long) stretch.end());
    }
    if (stretches.size() > MOST_STRETCHES) {
      text.add("and elsewhere");
    }
    return text.toString();
  }

  /** Minutes and seconds, as a player shows them. */
  private static String clock(double seconds) {
    long tenths = Math.round(10 * seconds);
    return String.format(Locale.ROOT, "%d:%04.1f", tenths / 600, tenths % 600 / 10.0);
  }
}
