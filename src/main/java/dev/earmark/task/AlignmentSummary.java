package dev.earmark.task;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.Csv;
import dev.earmark.internal.io.OutputKind;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.io.Source;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import dev.earmark.model.Alignment;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** What a user should check after a corpus is aligned: doubtful recordings, and guessed words. */
final class AlignmentSummary {
  static final OutputKind TABLE = OutputKind.starting("a summary", "file,words,doubted,");

  private static final String HEADING =
      "# Words that were guessed. Correct their phones, and give this file as the dictionary.\n";

  private static final OutputKind DICTIONARY = OutputKind.starting("a list of words", "# Words");
  private static final int MOST_SHOWN = 10;

  /** Less sound outside the transcript is a cough or a door, unless the transcript is empty. */
  private static final double LEAST_UNTRANSCRIBED_SECONDS = 0.3;

  private record Row(Entry entry, int words, List<Segment> doubted, List<Segment> untranscribed) {
    double seconds() {
      return untranscribed.stream().mapToDouble(Segment::duration).sum();
    }

    /** About the number of words that are wrong or missing. */
    double concern() {
      double missing = words == 0 ? 1 : seconds() < LEAST_UNTRANSCRIBED_SECONDS ? 0 : 2 * seconds();
      return missing + doubted.stream().mapToDouble(word -> 1 - word.confidence()).sum();
    }
  }

  private final List<Row> rows = new ArrayList<>();
  private final Map<Alignment.Guess, Integer> guesses = new LinkedHashMap<>();

  /** The same results as segments, each of which is counted here as it is read. */
  Iterable<Result<List<Segment>>> counting(Iterable<Result<Alignment>> results) {
    return () -> StreamSupport.stream(results.spliterator(), false).map(this::count).iterator();
  }

  private Result<List<Segment>> count(Result<Alignment> result) {
    Alignment found = result.value();
    if (found != null) {
      rows.add(
          new Row(result.entry(), found.words().size(), found.doubted(), found.untranscribed()));
      found.guesses().forEach(guess -> guesses.merge(guess, 1, Integer::sum));
    }
    return new Result<>(
        result.entry(), found == null ? null : found.toEnd(), result.fault(), result.warnings());
  }

  /** The stretches outside the transcripts, for the recordings that have enough to check. */
  List<Result<List<Segment>>> untranscribed() {
    List<Result<List<Segment>>> marks = new ArrayList<>();
    for (Row row : rows) {
      if (row.seconds() >= LEAST_UNTRANSCRIBED_SECONDS) {
        List<Segment> own =
            row.untranscribed.stream()
                .map(sound -> sound.withLabel("not in the transcript"))
                .toList();
        marks.add(new Result<>(row.entry, own, null, List.of()));
      }
    }
    return marks;
  }

  /** Names the recordings to check, worst first. */
  void tell(Listener listener) {
    List<Row> doubtful = worstFirst().stream().filter(row -> row.concern() > 0).toList();
    if (!doubtful.isEmpty()) {
      listener.note(
          "recordings to check: %d of %d%s"
              .formatted(
                  doubtful.size(),
                  rows.size(),
                  doubtful.size() > MOST_SHOWN ? "; `summary` lists them all" : ""));
    }
    doubtful.stream()
        .limit(MOST_SHOWN)
        .forEach(row -> listener.note("  " + row.entry.name() + ": " + describe(row)));
  }

  private List<Row> worstFirst() {
    return rows.stream().sorted(Comparator.comparingDouble(row -> -row.concern())).toList();
  }

  private static String describe(Row row) {
    List<String> parts =
        new ArrayList<>(row.words == 0 ? List.of("the transcript has no words") : List.of());
    if (!row.doubted.isEmpty()) {
      Segment worst = Collections.min(row.doubted, Comparator.comparingDouble(Segment::confidence));
      parts.add(
          String.format(
              Locale.ROOT,
              "%d of %d words doubted, most of all '%s' at %.2f s",
              row.doubted.size(),
              row.words,
              worst.label(),
              worst.start()));
    }
    if (row.seconds() >= LEAST_UNTRANSCRIBED_SECONDS) {
      Segment longest =
          Collections.max(row.untranscribed, Comparator.comparingDouble(Segment::duration));
      parts.add(
          String.format(
              Locale.ROOT,
              "%.1f s of sound is not in the transcript, most of it from %.2f s",
              row.seconds(),
              longest.start()));
    }
    return String.join("; ", parts);
  }

  /** A row for each recording, worst first. */
  void writeTable(Writer out) throws IOException {
    out.write("file,words,doubted,untranscribed_seconds,check\n");
    for (Row row : worstFirst()) {
      double seconds = Math.rint(100 * row.seconds()) / 100;
      out.write(
          Csv.row(
              List.of(row.entry.name(), row.words, row.doubted.size(), seconds, describe(row))));
    }
  }

  /**
   * Names the guessed words, and writes them as a dictionary if there is a folder for it. An
   * earlier one may hold corrections, so it is never replaced.
   */
  void tellGuesses(@Nullable Path folder, Outputs outputs, Listener listener) {
    if (guesses.isEmpty()) {
      return;
    }
    StringBuilder text = new StringBuilder(HEADING);
    List<String> shown = new ArrayList<>();
    List<Map.Entry<Alignment.Guess, Integer>> counted = new ArrayList<>(guesses.entrySet());
    counted.sort(Comparator.comparing(entry -> entry.getKey().word()));
    counted.sort(Comparator.comparingInt(entry -> -entry.getValue()));
    for (Map.Entry<Alignment.Guess, Integer> entry : counted) {
      String phones = String.join(" ", entry.getKey().phones());
      String uses = entry.getValue() + (entry.getValue() == 1 ? " time" : " times");
      text.append(entry.getKey().word())
          .append('\t')
          .append(phones)
          .append("\t# ")
          .append(uses)
          .append('\n');
      shown.add("%s (%s, %s)".formatted(entry.getKey().word(), phones, uses));
    }
    String remedy = "with `output`, they are written to a file";
    if (folder != null) {
      remedy =
          "correct them in "
              + write(text.toString(), folder, outputs)
              + ", and give that as `dictionary`";
    }
    listener.warn(
        "the dictionary lacks these words, or the model one of their phones: "
            + String.join(", ", shown.subList(0, Math.min(MOST_SHOWN, shown.size())))
            + (shown.size() > MOST_SHOWN ? " and " + (shown.size() - MOST_SHOWN) + " more; " : "; ")
            + remedy);
  }

  private static Path write(String text, Path folder, Outputs outputs) {
    for (int number = 1; ; number++) {
      Path file = folder.resolve("unknown-words" + (number == 1 ? "" : "-" + number) + ".dict");
      if (!Files.exists(file)) {
        outputs.open(outputs.claim(file, DICTIONARY)).fillText(out -> out.write(text));
        return file;
      }
      if (Files.isRegularFile(file) && TextFiles.read(Source.of(file)).equals(text)) {
        return file;
      }
    }
  }
}
