package dev.earmark.internal.label;

import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.ParsedLabels.Row;
import dev.earmark.internal.label.ParsedLabels.Tier;
import dev.earmark.internal.label.ParsedLabels.TierKind;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one {@link LabelFile} says of one recording: tiers of labels, or a transcript. */
public final class RecordingLabels {
  /** Names that say what a tier holds, and not who speaks. */
  private static final Pattern IMPERSONAL =
      Pattern.compile(
          "|default|text|speech|words|(utterance|sentence|phrase|transcript|transcription)s?|ort.*");

  private static final Pattern NOT_SPOKEN =
      Pattern.compile("(note|comment|label|silence|syllable|tone)s?|(translation|gloss).*");

  private final LabelFile file;
  private final LabelOptions options;
  private final String name;
  private final List<Row> rows;
  private final @Nullable String transcript;
  private final DoubleSupplier perUnit;
  private final List<String> warnings;
  private final List<Tier> tiers;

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
    // The tiers of a table are those of all its recordings.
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
    double scale = own.isEmpty() ? 1 : perUnit.getAsDouble();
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

  private List<Row> rowsOf(Tier tier) {
    return rows.stream().filter(row -> row.tier().equals(tier)).toList();
  }

  private List<String> names() {
    return tiers.stream().map(tier -> tier.name).toList();
  }

  /** The tier that the options give by name or number. They may have chosen the file instead. */
  private @Nullable Tier chosen() {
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

  /**
   * Whether this is an earlier alignment, whose words say what was spoken but are no utterances.
   */
  public boolean isAlignment() {
    return file.format() == LabelFormat.TIMIT
        || file.format() == LabelFormat.CTM
        || (utteranceTier() == null
            && !ofKind(Segment.WORDS).isEmpty()
            && !ofKind(Segment.PHONES).isEmpty());
  }

  /** The chosen tier, unless it is one that an alignment is to be compared with. */
  private @Nullable Tier utteranceTier() {
    Tier chosen = hasChosenTier() || ofKind(Segment.PHONES).isEmpty() ? chosen() : null;
    boolean aligned =
        chosen != null
            && !ofKind(Segment.PHONES).isEmpty()
            && List.of(Segment.WORDS, Segment.PHONES).contains(TierNames.kindOf(chosen.name));
    return aligned ? null : chosen;
  }

  private List<Tier> ofKind(String kind) {
    return tiers.stream().filter(tier -> TierNames.kindOf(tier.name).equals(kind)).toList();
  }

  /**
   * What is said, tier by tier and then by time, as the file spells it. The tier of each segment is
   * its speaker, or is empty if the file names none. Labels that are not sentences or words give
   * nothing.
   */
  public List<Segment> speech() {
    Tier chosen = isAlignment() ? null : utteranceTier();
    List<Row> spoken;
    if (chosen != null) {
      spoken = rowsOf(chosen);
    } else if (hasTiers() && !names().equals(List.of(TextGridLabels.PLAIN_TIER))) {
      List<Tier> said = isAlignment() ? ofKind(Segment.WORDS) : utteranceTiers();
      spoken = rows.stream().filter(row -> said.contains(row.tier())).toList();
    } else {
      boolean sentences = rows.stream().anyMatch(row -> Lines.words(row.label()).size() > 1);
      spoken = sentences || isAlignment() || isSubtitles() ? rows : List.of();
    }
    double scale = spoken.isEmpty() ? 1 : perUnit.getAsDouble();
    return spoken.stream()
        .filter(row -> row.end() > row.start() && !row.label().isBlank())
        .sorted(
            Comparator.<Row>comparingInt(row -> tiers.indexOf(row.tier()))
                .thenComparingDouble(Row::start))
        .map(
            row ->
                new Segment(row.start() / scale, row.end() / scale, TextFiles.tidy(row.label()))
                    .withTier(speaker(row)))
        .toList();
  }

  /** The tiers of speech. A speaker's words are left out where a tier has them as sentences. */
  private List<Tier> utteranceTiers() {
    List<Tier> spoken = tiers.stream().filter(RecordingLabels::isSpoken).toList();
    List<Tier> words = ofKind(Segment.WORDS);
    Set<String> withSentences =
        rows.stream()
            .filter(row -> spoken.contains(row.tier()) && !words.contains(row.tier()))
            .map(row -> speaker(row.tier()))
            .collect(Collectors.toSet());
    return spoken.stream()
        .filter(tier -> !words.contains(tier) || !withSentences.contains(speaker(tier)))
        .toList();
  }

  private static boolean isSpoken(Tier tier) {
    String kind = TierNames.kindOf(tier.name);
    return tier.kind == TierKind.SPANS
        && !kind.equals(Segment.PHONES)
        && !NOT_SPOKEN.matcher(kind).matches();
  }

  private static String speaker(Row row) {
    return row.speaker().isEmpty() ? speaker(row.tier()) : row.speaker();
  }

  private static String speaker(Tier tier) {
    boolean impersonal = IMPERSONAL.matcher(TierNames.kindOf(tier.name)).matches();
    return impersonal ? TierNames.speakerOf(tier.name) : tier.name;
  }
}
