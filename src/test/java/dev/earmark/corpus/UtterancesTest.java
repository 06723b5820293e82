package dev.earmark.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.audio.Sounds;
import dev.earmark.io.Source;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.Segment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Transcripts, files of utterances and Kaldi's data folders. */
class UtterancesTest {
  private static final double OPEN = Double.POSITIVE_INFINITY;

  private Tree tree;

  @BeforeEach
  void start(@TempDir Path root) {
    tree = new Tree(root);
    tree.write("anna/a.wav", Sounds.wav(8000, Sounds.noise(32_000, 1)));
  }

  @Test
  void theListsTextBeatsAFileAndIsKeptAsTyped() {
    tree.write("anna/a.lab", "From a file.\n");
    assertThat(said(tree.corpus("anna")))
        .containsExactly(new Utterance(0, OPEN, "From a file.", "anna", 0));
    assertThat(tree.corpus("anna").entries().get(0).reference()).isEqualTo(Entry.Reference.TEXT);
    Corpus listed =
        Corpus.fromList(tree.write("l.csv", "path,text,group\nanna/a.wav,\"Well,  $5\",s1\n"));
    assertThat(said(listed)).containsExactly(new Utterance(0, OPEN, "Well,  $5", "s1", 0));
    assertThat(listed.plus(tree.corpus("anna")).withText("All").entries())
        .flatMap(Entry::utterances)
        .map(Utterance::text)
        .containsExactly("Well,  $5", "All");
    assertThatThrownBy(() -> listed.withText("All")).hasMessageContaining("`text`");
  }

  @Test
  void twoTranscriptsThatDifferAreRivalsAndAnEmptyOneIsStillOne() {
    tree.write("anna/a.lab", "");
    assertThat(said(tree.corpus("anna"))).map(Utterance::text).containsExactly("");
    tree.write("anna/a.lab", "She had\n");
    tree.write("anna/a.txt", "0 46797 she had.\n");
    assertThat(said(tree.corpus("anna"))).map(Utterance::text).containsExactly("She had");
    tree.write("anna/a.txt", "He has\n");
    assertThatThrownBy(() -> said(tree.corpus("anna"))).hasMessageContainingAll("a.lab", "a.txt");
  }

  @Test
  void aMasterLabelFileGivesTranscripts() {
    tree.write("all.mlf", "#!MLF!#\n\"*/a.lab\"\n1\nTWO\n.\n");
    Corpus corpus = tree.corpus("anna").withLabels(tree.source("all.mlf"), LabelOptions.defaults());
    assertThat(corpus.entries().get(0).reference()).isEqualTo(Entry.Reference.TEXT);
    assertThat(corpus.entries().get(0).words()).containsExactly("1", "TWO");
  }

  @ParameterizedTest
  @EnumSource(names = {"TEXTGRID", "EAF"})
  void tiersAreSpeakersEachOnTheChannelWhereTheyAreLoud(LabelFormat format) {
    float[] early = Arrays.copyOf(Sounds.noise(16_000, 1), 32_000);
    float[] late = Sounds.noise(32_000, 2);
    Arrays.fill(late, 0, 12_000, 0);
    tree.write("anna/a.wav", Sounds.wav(8000, late, early));
    save(
        format,
        new Segment(0, 2, "Hi there").withTier("cy"),
        new Segment(1.5, 4, "Hello").withTier("di"),
        new Segment(0, 4, "loud").withTier("notes"));
    assertThat(said(tree.corpus("anna")))
        .containsExactly(
            new Utterance(0, 2, "Hi there", "cy", 2), new Utterance(1.5, 4, "Hello", "di", 1));
  }

  @Test
  void twoWhoTalkThroughoutHaveTheChannelsOfTheirTiers() {
    float[] left = Arrays.copyOf(Sounds.noise(16_000, 1), 32_000);
    float[] right = Sounds.scaled(Sounds.noise(32_000, 2), 0.1f, 0);
    Arrays.fill(right, 0, 12_000, 0);
    tree.write("anna/a.wav", Sounds.wav(8000, left, right));
    save(
        LabelFormat.TEXTGRID,
        new Segment(0.01, 4, "Hi").withTier("cy"),
        new Segment(0, 4, "Ho").withTier("di"));
    assertThat(said(tree.corpus("anna")))
        .map(one -> one.speaker() + one.channel())
        .containsExactly("di2", "cy1");
    tree.write("anna/a.wav", Sounds.wav(8000, left, Sounds.scaled(left, 0.1f, 0)));
    assertThat(said(tree.corpus("anna"))).map(Utterance::channel).containsOnly(0);
  }

  @Test
  void anEarlierAlignmentGivesItsWordsButNotItsTimes() {
    save(
        LabelFormat.TEXTGRID,
        new Segment(1, 2, "no").withTier(Segment.WORDS),
        new Segment(2, 3, "way").withTier(Segment.WORDS),
        new Segment(1, 2, "n").withTier(Segment.PHONES));
    for (String tier : Arrays.asList(null, "words", "phones")) {
      assertThat(said(tree.corpus("anna").withLabels(null, LabelOptions.defaults().withTier(tier))))
          .containsExactly(new Utterance(0, OPEN, "no way", "anna", 0));
    }
    tree.write("anna/a.srt", "1\n00:00:01,000 --> 00:00:03,000\nNo\nway!\n");
    assertThat(said(tree.corpus("anna")))
        .containsExactly(new Utterance(1, 3, "No way!", "anna", 0));
  }

  @Test
  void sentencesBeatTheirOwnWords() {
    save(
        LabelFormat.TEXTGRID,
        new Segment(1, 2, "no").withTier("word"),
        new Segment(1, 2, "H*").withTier("tones"),
        new Segment(1, 3, "No way!").withTier("sentence"));
    assertThat(said(tree.corpus("anna")))
        .containsExactly(new Utterance(1, 3, "No way!", "anna", 0));
  }

  @Test
  void aKaldiFolderGivesItsRecordingsAndRunsNoCommand() {
    tree.write("data/train/wav.scp", "rec-1 anna/a.wav\nrec-2\tflac -c -d b.flac |\n");
    tree.write("data/train/segments", "u2 rec-1 2 -1\nu1 rec-1 0.5 1\nu3 rec-2 0 1\n");
    tree.write("data/train/text", "u1 HELLO YOU\nu2 YES\nu3 NO\n");
    tree.write("data/train/utt2spk", "u1 cy\nu2 di\nu3 di\n");
    Corpus corpus = tree.corpus("data/train");
    assertThat(corpus.entries()).map(Entry::id).containsExactly("rec-1", "rec-2");
    assertThat(said(corpus))
        .containsExactly(
            new Utterance(0.5, 1, "HELLO YOU", "cy", 0), new Utterance(2, OPEN, "YES", "di", 0));
    assertThat(corpus.entries().get(0).annotation().end()).isEqualTo(4);
    assertThatThrownBy(corpus.entries().get(1)::input)
        .hasMessageContainingAll("wav.scp, line 2", "flac -c -d");
    assertThat(corpus.sources())
        .map(Source::fileName)
        .contains("wav.scp", "segments", "text", "a.wav");
    tree.write("all.ctm", "rec-1 1 0 1 x\n");
    assertThat(
            corpus
                .withLabels(tree.source("all.ctm"), LabelOptions.defaults())
                .entries()
                .get(0)
                .annotation()
                .labels())
        .containsExactly("x");
  }

  @Test
  void aKaldiFolderWithoutSegmentsHasATranscriptForEachRecording() {
    tree.write("data/wav.scp", "u1 " + tree.root().resolve("anna/a.wav") + "\n");
    tree.write("data/text", "u1 HELLO YOU\n");
    tree.write("data/utt2spk", "u1 cy\n");
    assertThat(said(tree.corpus("data")))
        .containsExactly(new Utterance(0, OPEN, "HELLO YOU", "cy", 0));
  }

  private void save(LabelFormat format, Segment... segments) {
    format.save(tree.root().resolve("anna/a." + format.extension()), "a", List.of(segments));
  }

  private static List<Utterance> said(Corpus corpus) {
    return corpus.entries().get(0).utterances();
  }
}
