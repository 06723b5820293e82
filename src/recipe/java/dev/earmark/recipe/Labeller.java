package dev.earmark.recipe;

import static dev.earmark.recipe.Phrase.HOP;

import dev.earmark.internal.io.Csv;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.io.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Generates the labels of the voices: the aligner's words where there is a transcript, and
 * otherwise {@link VowelRule}.
 */
final class Labeller {
  /** So many loud hops in a row outside the words are speech that the transcript lacks. */
  private static final int UNTRANSCRIBED_HOPS = 30;

  /** By the base name of the recording that was aligned. */
  private final Map<String, List<Run>> words = new HashMap<>();

  /** Reads what {@code earmark align --format csv} printed. */
  Labeller(Path table) {
    List<String> lines = TextFiles.read(Source.of(table)).lines().toList();
    List<String> header = Csv.split(lines.get(0), ',');
    for (String line : lines.subList(1, lines.size())) {
      List<String> cells = Csv.split(line, ',');
      UnaryOperator<String> row = column -> cells.get(header.indexOf(column));
      if (row.apply("tier").equals("words")) {
        String name = row.apply("file").replaceAll(".*/|\\.\\w+$", "");
        words
            .computeIfAbsent(name, key -> new ArrayList<>())
            .add(new Run(hop(row.apply("start")), hop(row.apply("end"))));
      }
    }
  }

  private static int hop(String seconds) {
    return (int) Math.round(Double.parseDouble(seconds) * Phrase.RATE_HZ / HOP);
  }

  /** For each hop, whether speech sounds in it. None does in a recording that is unfit to use. */
  boolean[] sounding(Path file, float[] samples) {
    boolean[] loud = VowelRule.sounding(samples);
    // A gathered file's name starts with those of two folders.
    List<Run> own = words.get(file.getFileName().toString().replaceAll("^([^-]*-){2}|\\.wav$", ""));
    if (own == null) {
      return loud;
    }
    boolean[] sounding = new boolean[loud.length];
    for (Run word : own) {
      for (int t = word.start(); t < Math.min(word.end(), loud.length); t++) {
        sounding[t] = true;
        loud[t] = false;
      }
    }
    boolean whole = Run.of(loud, true).stream().allMatch(run -> run.length() < UNTRANSCRIBED_HOPS);
    return whole ? sounding : new boolean[0];
  }
}
