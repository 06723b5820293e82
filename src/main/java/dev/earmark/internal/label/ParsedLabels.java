package dev.earmark.internal.label;

import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.label.LabelUnit;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a format has read from a label file, with times still in the file's own unit. */
final class ParsedLabels {
  /** The key of the only recording in a format that names none. */
  static final String UNNAMED = "";

  /** What a tier is good for. */
  enum TierKind {
    SPANS,
    POINTS,
    /** Spans that comment on another tier's, such as a translation. */
    DEPENDENT
  }

  /** A tier. Two may have one name, so they are compared by identity. */
  static final class Tier {
    final String name;
    final TierKind kind;

    Tier(String name, TierKind kind) {
      this.name = name;
      this.kind = kind;
    }
  }

  /** A segment. Its channel counts from 1, and is 0 if the file gives none. */
  record Row(
      double start,
      double end,
      String label,
      double confidence,
      Tier tier,
      int channel,
      String speaker) {}

  static final Tier NO_TIER = new Tier("", TierKind.SPANS);

  final Map<String, List<Row>> recordings = new LinkedHashMap<>();

  /** The words of the recordings that have no times. */
  final Map<String, String> transcripts = new HashMap<>();

  final List<Tier> tiers = new ArrayList<>();
  private final Map<String, Tier> tiersByName = new HashMap<>();

  /** What the user says that the times count. */
  final LabelUnit statedUnit;

  /** What the file says. It is {@code AUTO} for bare whole numbers, whose size must tell. */
  LabelUnit unit = LabelUnit.SECONDS;

  /** Whether the format has no way to list a recording that has no segments. */
  boolean omitsSilentRecordings;

  /** Whether the file says that its times count frames. */
  boolean countsFrames;

  // What the rows that are added next belong to.
  String recording = UNNAMED;
  Tier tier = NO_TIER;
  int channel;
  String speaker = "";

  ParsedLabels(LabelUnit statedUnit) {
    this.statedUnit = statedUnit;
  }

  /** Turns to a recording, which is then known even if it gets no rows. */
  List<Row> startRecording(String name) {
    recording = name;
    return recordings.computeIfAbsent(name, unused -> new ArrayList<>());
  }

  void startTier(String name, TierKind kind) {
    tier = new Tier(TextFiles.tidy(name), kind);
    tiers.add(tier);
  }

  /** Turns to the tier that a row of a table names. */
  void turnToTier(String name) {
    Tier known = name.isEmpty() ? NO_TIER : tiersByName.get(name);
    if (known == null) {
      startTier(name, TierKind.SPANS);
      tiersByName.put(name, tier);
    } else {
      tier = known;
    }
  }

  void addTranscript(String text) {
    startRecording(recording);
    transcripts.put(recording, text);
  }

  void add(long line, double start, double end, String label) {
    add(line, start, end, label, Double.NaN);
  }

  /** Adds a segment. Editors let a label be dragged to before 0, where there is no sound. */
  void add(long line, double start, double end, String label, double confidence) {
    if (!(end >= start && Double.isFinite(end))) {
      throw InputException.of(
          "%sa segment runs from %s to %s, so it ends before it starts; give a start and an end",
          line > 0 ? "line " + line + ": " : "", start, end);
    }
    List<Row> rows = startRecording(recording);
    if (end > 0 || start == 0) {
      rows.add(new Row(Math.max(0, start), end, label, confidence, tier, channel, speaker));
    }
  }

  static double time(String text, long line) {
    double time = Numbers.parse(text.strip());
    if (!Double.isFinite(time)) {
      throw InputException.of(
          "line %d: %s is not a time; write a plain number such as 1.25",
          line, TextFiles.quote(text));
    }
    return time;
  }

  /** Adds a duration without the rounding error that would make neighbours overlap. */
  static double after(double start, double duration) {
    return duration == 0 ? start : rounded(start + duration);
  }

  static double rounded(double time) {
    return Math.rint(time * 1e9) / 1e9;
  }
}
