package dev.earmark.internal.label;

import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.ParsedLabels.Row;
import dev.earmark.internal.label.ParsedLabels.Tier;
import dev.earmark.internal.label.ParsedLabels.TierKind;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one {@link LabelFile} says of one recording: tiers of labels, or a transcript. */
public final class RecordingLabels {

  private final LabelFile file;
  private final LabelOptions options;
  private final String name;
  final List<Row> rows;
  private final @Nullable String transcript;
  private final DoubleSupplier perUnit;
  private final List<String> warnings;
  final List<Tier> tiers;

  RecordingLabels(
      LabelFile file,
      String name,
      List<Row> rows,
      @Nullable String transcript,
      DoubleSupplier perUnit,
      List<String> warnings) {
    this.file = file;
    this.options = file.options;
    this.name = name;
    this.rows = rows;
    this.transcript = transcript;
    this.perUnit = perUnit;
    this.warnings = warnings;
    // A table's tiers are pooled over its recordings, so this one's are found from its rows.
    boolean own = !file.format().holdsMany() || rows.isEmpty();
    tiers = own ? file.parsed.tiers : rows.stream().map(Row::tier).distinct().toList();
  }

  /** The file that these labels are in. */
  public LabelFile file() {
    return file;
  }

  /** The words, if the file gives them without times. */
  public @Nullable String transcript() {
    return transcript;
  }

  /** Whether there are neither labels nor words. */
  public boolean isEmpty() {
    return rows.isEmpty() && transcript == null;
  }

  /** Whether the file has named tiers. */
  public boolean hasTiers() {
    return tiers.stream().anyMatch(tier -> !tier.name.isEmpty());
  }

  /** Whether the options name one of its tiers. */
  public boolean hasChosenTier() {
    return hasTiers() && position(names(), options.tier()) >= 0;
  }

  public boolean isSubtitles() {
    return file.format().syntax() instanceof SubtitleSyntax;
  }

  /** The labels of all tiers as the file spells them. */
  public Set<String> spellings() {
    return rows.stream().map(row -> TextFiles.tidy(row.label())).collect(Collectors.toSet());
  }

  /** The labels, renamed, of the tier that the options choose or else of the first with spans. */
  public Annotation annotation() {
    Tier chosen = chosen();
    if (chosen != null || !hasTiers()) {
      return annotation(chosen);
    }
    List<Tier> spans = tiers.stream().filter(tier -> tier.kind != TierKind.POINTS).toList();
    // ELAN starts every file with a tier called "default", which many people leave empty.
    List<Tier> used =
        spans.stream()
            .filter(tier -> !tier.name.equals("default") || !rowsOf(tier).isEmpty())
            .toList();
    Tier first = (used.isEmpty() ? tiers : used).get(0);
    Annotation annotation = annotation(first);
    return used.size() <= 1
        ? annotation
        : annotation.withWarning(
            String.format(
                "of the tiers %s, the one read is %s; pick another with `tier`",
                TextFiles.quote(String.join(", ", names())), TextFiles.quote(first.name)));
  }

  /**
   * The tiers of spans by name, in order, or only the one that the options choose. A format without
   * tiers has one, with the empty name.
   */
  public Map<String, Annotation> tiers() {
    Tier chosen = chosen();
    Map<String, Annotation> all = new LinkedHashMap<>();
    for (Tier tier : chosen != null ? List.of(chosen) : tiers) {
      if (tier.kind != TierKind.POINTS || chosen != null) {
        String key =
            all.containsKey(tier.name) ? tier.name + " " + (tiers.indexOf(tier) + 1) : tier.name;
        all.put(key, annotation(tier));
      }
    }
    return all.isEmpty() ? Map.of("", annotation()) : all;
  }

  private Annotation annotation(@Nullable Tier tier) {
    InputException.require(
        transcript == null,
        "%s: it holds words without times; give each label a start and an end, with tabs between",
        name);
    List<Segment> segments = new ArrayList<>();
    List<Row> own = tier == null ? rows : rowsOf(tier);
    double scale = unitsASecond(own);
    for (Row row : own) {
      segments.add(
          new Segment(
              row.start() / scale,
              row.end() / scale,
              options.rename(row.label()),
              row.confidence()));
    }
    List<String> all = new ArrayList<>(warnings);
    if (!segments.isEmpty()
        && segments.stream().allMatch(s -> s.duration() == 0 || s.label().isEmpty())) {
      all.add(
          name
              + ": it has only points and unnamed spans, so all is background;"
              + " name the spans, or add `map-label '*=LABEL'`");
    }
    all.addAll(Spellings.lookalikes(name, segments.stream().map(Segment::label).toList()));
    return new Annotation(name, segments, options.rename(options.background()), all);
  }

  /** What divides the times of some rows. It may take reading the recording's rate. */
  double unitsASecond(List<Row> some) {
    return some.isEmpty() ? 1 : perUnit.getAsDouble();
  }

  List<Row> rowsOf(Tier tier) {
    return rows.stream().filter(row -> row.tier().equals(tier)).toList();
  }

  List<String> names() {
    return tiers.stream().map(tier -> tier.name).toList();
  }

  /** The tier that the options give by name or number. They may have chosen the file instead. */
  @Nullable Tier chosen() {
    String given = options.tier();
    if (given == null || !hasTiers()) {
      return null;
    }
    String wanted = TextFiles.tidy(given);
    List<String> names = names();
    InputException.require(
        names.indexOf(wanted) == names.lastIndexOf(wanted),
        "%s: two tiers are called %s; give `tier` a number from 1 to %d",
        name,
        wanted,
        names.size());
    int position = position(names, wanted);
    if (position >= 0) {
      return tiers.get(position);
    }
    InputException.require(
        file.extension().equalsIgnoreCase(wanted)
            || names.equals(List.of(TextGridLabels.PLAIN_TIER)),
        "%s: there is no tier %s; %s",
        name,
        TextFiles.quote(wanted),
        Suggestions.remedy(wanted, names));
    return null;
  }

  /** Where a tier is, by its exact name, its name in any case, its number or its kind, or -1. */
  private static int position(List<String> names, @Nullable String given) {
    if (given == null) {
      return -1;
    }
    String wanted = TextFiles.tidy(given);

    List<String> kinds = names.stream().map(TierNames::kindOf).toList();
    List<IntPredicate> tests =
        List.of(
            index -> wanted.equals(names.get(index)),
            index ->
                wanted.equalsIgnoreCase(names.get(index))
                    || wanted.equals(String.valueOf(index + 1)),
            index -> kinds.lastIndexOf(wanted) == index && kinds.indexOf(wanted) == index);
    return tests.stream()
        .flatMapToInt(test -> IntStream.range(0, names.size()).filter(test))
        .findFirst()
        .orElse(-1);
  }
}
