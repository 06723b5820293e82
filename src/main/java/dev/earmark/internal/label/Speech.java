package dev.earmark.internal.label;

import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.ParsedLabels.Row;
import dev.earmark.internal.label.ParsedLabels.Tier;
import dev.earmark.internal.label.ParsedLabels.TierKind;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.Segment;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a label file says is spoken in a recording, when, and by whom. */
public record Speech(RecordingLabels labels) {
  /** Names that say what a tier holds, and not who speaks. */
  private static final Pattern IMPERSONAL =
      Pattern.compile(
          "|default|text|speech|words|(utterance|sentence|phrase|transcript|transcription)s?|ort.*");

  private static final Pattern NOT_SPOKEN =
      Pattern.compile("(note|comment|label|silence|syllable|tone)s?|(translation|gloss).*");

  /**
   * Whether this is an earlier alignment, whose words say what was spoken but are no utterances.
   */
  public boolean isAlignment() {
    return labels.file().format() == LabelFormat.TIMIT
        || labels.file().format() == LabelFormat.CTM
        || (utteranceTier() == null
            && !ofKind(Segment.WORDS).isEmpty()
            && !ofKind(Segment.PHONES).isEmpty());
  }

  /** The chosen tier, unless it is one that an alignment is to be compared with. */
  private @Nullable Tier utteranceTier() {
    Tier chosen =
        labels.hasChosenTier() || ofKind(Segment.PHONES).isEmpty() ? labels.chosen() : null;
    boolean aligned =
        chosen != null
            && !ofKind(Segment.PHONES).isEmpty()
            && List.of(Segment.WORDS, Segment.PHONES).contains(TierNames.kindOf(chosen.name));
    return aligned ? null : chosen;
  }

  private List<Tier> ofKind(String kind) {
    return labels.tiers.stream().filter(tier -> TierNames.kindOf(tier.name).equals(kind)).toList();
  }

  /**
   * What is said, tier by tier and then by time, as the file spells it. The tier of each segment is
   * its speaker, or is empty if the file names none. Labels that are not sentences or words give
   * nothing.
   */
  public List<Segment> utterances() {
    Tier chosen = isAlignment() ? null : utteranceTier();
    List<Row> spoken;
    if (chosen != null) {
      spoken = labels.rowsOf(chosen);
    } else if (labels.hasTiers() && !labels.names().equals(List.of(TextGridLabels.PLAIN_TIER))) {
      List<Tier> said = isAlignment() ? ofKind(Segment.WORDS) : utteranceTiers();
      spoken = labels.rows.stream().filter(row -> said.contains(row.tier())).toList();
    } else {
      boolean sentences = labels.rows.stream().anyMatch(row -> Lines.words(row.label()).size() > 1);
      spoken = sentences || isAlignment() || labels.isSubtitles() ? labels.rows : List.of();
    }
    double scale = labels.unitsASecond(spoken);
    return spoken.stream()
        .filter(row -> row.end() > row.start() && !row.label().isBlank())
        .sorted(
            Comparator.<Row>comparingInt(row -> labels.tiers.indexOf(row.tier()))
                .thenComparingDouble(Row::start))
        .map(
            row ->
                new Segment(row.start() / scale, row.end() / scale, TextFiles.tidy(row.label()))
                    .withTier(speaker(row)))
        .toList();
  }

  /** The tiers of speech. A speaker's words are left out where a tier has them as sentences. */
  private List<Tier> utteranceTiers() {
    List<Tier> spoken = labels.tiers.stream().filter(Speech::isSpoken).toList();
    List<Tier> words = ofKind(Segment.WORDS);
    Set<String> withSentences =
        labels.rows.stream()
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
