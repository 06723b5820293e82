package dev.earmark.report;

import dev.earmark.internal.io.Json;
import dev.earmark.internal.label.AgreementDetails;
import dev.earmark.internal.label.Spellings;
import dev.earmark.label.Agreement;
import dev.earmark.label.Segment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Marks where a recording's answer differs from its reference: by time, or else word by word. */
final class Differences {
  /** Every border is off by a little, which is not worth a mark. In seconds. */
  private static final double SHORTEST = 0.02;

  /** Pairing two transcripts takes a cell for each pair of their words. */
  private static final long MOST_CELLS = 25_000_000;

  private Differences() {}

  static void mark(Row row, Agreement agreement) {
    AgreementDetails details = agreement.details();
    details.differences().stream()
        .filter(wrong -> wrong.duration() >= SHORTEST)
        .sorted(Comparator.comparingDouble(wrong -> -wrong.duration()))
        .forEach(
            wrong -> row.marks.add(mark(wrong.start(), wrong.end(), wrong.label(), wrong.text())));
    boolean timed = agreement.time().total() > 0;
    if (!timed || !row.entry.words().isEmpty() || Set.copyOf(details.referenceWords()).size() > 1) {
      compare(row, details.referenceWords(), details.recognisedWords(), !timed);
    }
  }

  private static Segment mark(double start, double end, String reference, String answer) {
    return new Segment(
        start, end, ConfusionGrid.name(reference) + " → " + ConfusionGrid.name(answer));
  }

  /** Shows both transcripts, with the words that the fewest edits change. */
  private static void compare(Row row, List<String> said, List<String> heard, boolean marks) {
    List<Integer> lost = new ArrayList<>();
    List<Integer> added = new ArrayList<>();
    row.transcripts.add(Json.object("name", "Reference").and("words", said).and("wrong", lost));
    row.transcripts.add(Json.object("name", "Answer").and("words", heard).and("wrong", added));
    if ((long) said.size() * heard.size() > MOST_CELLS) {
      row.findings.add("The transcripts are too long to mark the words in which they differ.");
      return;
    }
    List<Segment> times = timesOf(heard, row);
    char[][] edits = edits(said, heard);
    for (int i = 0, j = 0; i < said.size() || j < heard.size(); ) {
      boolean both = i < said.size() && j < heard.size();
      boolean same = both && said.get(i).equals(heard.get(j));
      boolean paired = both && edits[i][j] == edits[i + 1][j + 1] + (same ? 0 : 1);
      boolean takesSaid = paired || (i < said.size() && edits[i][j] == edits[i + 1][j] + 1);
      boolean takesHeard = paired || !takesSaid;
      if (!(paired && same)) {
        lost.addAll(takesSaid ? List.of(i) : List.of());
        added.addAll(takesHeard ? List.of(j) : List.of());
        if (marks && times.size() == heard.size()) {
          Segment at = takesHeard ? times.get(j) : around(times, j, row.duration);
          row.marks.add(
              mark(
                  at.start(),
                  at.end(),
                  takesSaid ? said.get(i) : "",
                  takesHeard ? heard.get(j) : ""));
        }
      }
      i += takesSaid ? 1 : 0;
      j += takesHeard ? 1 : 0;
    }
  }

  /** The fewest edits that turn the words said from i on into those heard from j on. */
  private static char[][] edits(List<String> said, List<String> heard) {
    char[][] edits = new char[said.size() + 1][heard.size() + 1];
    for (int i = said.size(); i >= 0; i--) {
      for (int j = heard.size(); j >= 0; j--) {
        if (i == said.size() || j == heard.size()) {
          edits[i][j] = (char) (said.size() - i + heard.size() - j);
        } else {
          int paired = edits[i + 1][j + 1] + (said.get(i).equals(heard.get(j)) ? 0 : 1);
          edits[i][j] = (char) Math.min(paired, 1 + Math.min(edits[i + 1][j], edits[i][j + 1]));
        }
      }
    }
    return edits;
  }

  /** The answer's segments that are words, and not its background. */
  private static List<Segment> timesOf(List<String> heard, Row row) {
    Set<String> words = Set.copyOf(Spellings.words(heard));
    return SegmentLane.upperTiers(row.segments).stream()
        .filter(
            segment -> Spellings.words(List.of(segment.label())).stream().anyMatch(words::contains))
        .sorted(Segment.BY_TIME)
        .toList();
  }

  /** Where a lost word would lie: from the middle of the word before to that of the next. */
  private static Segment around(List<Segment> times, int next, double duration) {
    double start = next == 0 ? 0 : middle(times.get(next - 1));
    return new Segment(
        start, Math.max(start, next == times.size() ? duration : middle(times.get(next))), "");
  }

  private static double middle(Segment segment) {
    return (segment.start() + segment.end()) / 2;
  }
}
