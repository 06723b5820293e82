package dev.earmark.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.internal.matrix.Matrices;
import dev.earmark.io.Source;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.LabelUnit;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a corpus could be read in two ways, or a setting would do nothing, the user is told. */
class DoubtsTest {
  private static final String LABELS = "0\t1\tyes\n";

  private final List<String> heard = new ArrayList<>();
  private final Listener listener =
      new Listener() {
        @Override
        public void warn(String message) {
          heard.add(message);
        }

        @Override
        public void note(String message) {
          heard.add(message);
        }
      };

  private Tree tree;

  @BeforeEach
  void start(@TempDir Path root) {
    tree = new Tree(root);
  }

  @Test
  void rivalLabelFilesAreBothNamedUntilOneIsChosen() {
    tree.touch("t/a.wav").write("t/a.txt", LABELS);
    tree.write("t/a.lab", "Yes.\n");
    tree.write("t/a.json", "{\"device\": \"phone\"}");
    tree.write("t/a.csv", "0.5,1.5,2\n");
    tree.write("t/a.srt", "1\n00:00:00,000 --> 00:00:01,000\nYes.\n");
    tree.write("t/a.ctm", "a 1 0 1 yes\n");
    assertThat(first(tree.corpus("t")).annotation().labels()).containsExactly("yes");
    LabelFormat.TEXTGRID.save(
        tree.root().resolve("t/a.TextGrid"), "a", List.of(new Segment(0, 1, "speech")));
    assertThatThrownBy(first(tree.corpus("t"))::annotation)
        .hasMessageContainingAll("a.TextGrid", "a.txt");
    assertThat(
            first(tree.corpus("t").withLabels(null, LabelOptions.defaults().withTier("txt")))
                .annotation()
                .labels())
        .containsExactly("yes");
  }

  @Test
  void aMissingLabelFileDoesNotMakeTheFolderAClass() {
    tree.touch("t/anna/a.wav", "t/anna/b.wav", "t/bob/c.wav", "words/no/d.wav")
        .write("t/anna/a.txt", LABELS);
    for (Corpus corpus :
        List.of(
            tree.corpus("t"),
            tree.corpus("t/anna", "t/bob"),
            tree.corpus("t/anna/a.wav", "t/anna/b.wav", "t/bob/c.wav"))) {
      for (Entry entry : corpus.entries().subList(1, 3)) {
        assertThat(entry.label()).isNull();
        assertThat(entry.reference()).isEqualTo(Entry.Reference.SPANS);
        assertThatThrownBy(entry::annotation)
            .hasMessageContainingAll(entry.name(), "no label file");
      }
    }
    assertThat(first(tree.corpus("words", "t")).label()).isEqualTo("no");
  }

  @Test
  void nestedClassFoldersAreNamed() {
    tree.touch("w/yes/anna/1.wav", "w/no/anna/1.wav", "w/no/bob/1.wav");
    tree.corpus("w/no").checkLabels(listener);
    assertThat(heard).isEmpty();
    tree.corpus("w").checkLabels(listener);
    assertThat(heard).singleElement().asString().contains("(anna, bob)", "(no, yes)");
  }

  @Test
  void everyKindOfSoundIsFoundWithItsLabelsAndTheRestIsCounted() {
    List<String> kinds = List.of("caf", "gsm", "mkv", "mov", "mp4", "mxf", "nist", "w64");
    kinds.forEach(kind -> tree.touch("t/" + kind + "." + kind).write("t/" + kind + ".txt", LABELS));
    tree.touch("t/a.pdf", "t/b.pdf", "t/c.raw");
    Corpus corpus = Corpus.fromInputs(List.of(tree.source("t")), listener);
    assertThat(corpus.entries()).filteredOn(Entry::hasAnnotation).map(Entry::id).isEqualTo(kinds);
    assertThat(heard).singleElement().asString().contains("left out 3 files (2 .pdf, 1 .raw)");
  }

  @Test
  void ravensTableIsFoundAndAnUnreadFormatIsNamed() {
    tree.touch("t/a.wav", "t/b.wav", "t/b.trs");
    tree.write(
        "t/a.Table.1.selections.txt",
        "Selection\tBegin Time (s)\tEnd Time (s)\tAnnotation\n1\t0\t1\twren\n");
    assertThat(first(tree.corpus("t")).annotation().labels()).containsExactly("wren");
    assertThatThrownBy(tree.corpus("t").entries().get(1)::annotation)
        .hasMessageContaining("Transcriber");
  }

  @Test
  void aRuleOrATierWithoutEffectIsRefused() {
    tree.touch("t/a.wav", "w/no/b.wav").write("t/a.txt", LABELS);
    LabelOptions options = LabelOptions.defaults().withRename("y*", "ja").withRename("no", "nein");
    tree.corpus("t", "w").withLabels(null, options).checkLabels(listener);
    assertThatThrownBy(() -> tree.corpus("t").withLabels(null, options).checkLabels(listener))
        .hasMessageContainingAll("`map-label`", "\"no\"");
    assertThatThrownBy(
            () ->
                tree.corpus("t")
                    .withLabels(null, LabelOptions.defaults().withTier("words"))
                    .checkLabels(listener))
        .hasMessageContaining("`tier`");
    assertThatThrownBy(
            () ->
                tree.corpus("w")
                    .withLabels(null, LabelOptions.defaults().withUnit(LabelUnit.HTK))
                    .checkLabels(listener))
        .hasMessageContaining("`label-unit`");
  }

  @Test
  void sidewaysMatricesAreRefusedForAFit() {
    for (int frames : new int[] {900, 700}) {
      Matrices.write(
          Frames.ofRows(new double[13][frames]), tree.root().resolve("side/" + frames + ".npy"));
      Matrices.write(
          Frames.ofRows(new double[frames / 50][39]),
          tree.root().resolve("short/" + frames + ".npy"));
    }
    assertThatThrownBy(() -> tree.corpus("side").checkMatrices(listener))
        .hasMessageContaining("sideways");
    assertThatThrownBy(() -> tree.corpus("side/900.npy").checkMatrices(listener))
        .hasMessageContaining("13 rows of 900");
    assertThat(tree.corpus("short").checkMatrices(listener)).isEmpty();
    assertThat(heard).isEmpty();
  }

  @Test
  void wideMatricesOfOneLengthAreToldByTheirValues() {
    Random random = new Random(1);
    for (int file = 0; file < 12; file++) {
      double[][] sideways = new double[13][100];
      double[][] brief = new double[20][39];
      for (int feature = 0; feature < 39; feature++) {
        for (int frame = 0; frame < 100; frame++) {
          sideways[feature % 13][frame] = feature + random.nextGaussian();
          brief[frame % 20][feature] = feature + random.nextGaussian();
        }
      }
      Matrices.write(Frames.ofRows(sideways), tree.root().resolve("side/" + file + ".npy"));
      Matrices.write(Frames.ofRows(sideways), tree.root().resolve("meant/" + file + ".ark"));
      Matrices.write(Frames.ofRows(brief), tree.root().resolve("brief/" + file + ".npy"));
    }
    assertThatThrownBy(() -> tree.corpus("side").checkMatrices(listener))
        .hasMessageContainingAll("sideways", "Kaldi archive");
    assertThat(tree.corpus("meant").checkMatrices(listener)).isEmpty();
    assertThat(heard).isEmpty();
    assertThat(tree.corpus("brief").checkMatrices(listener)).isEmpty();
    assertThat(heard).singleElement().asString().contains("the rows are taken for frames");
  }

  @Test
  void anEmptySegmentsFileIsNamed() {
    tree.touch("k/a.wav", "k/segments").write("k/wav.scp", "a a.wav\n");
    assertThatThrownBy(first(tree.corpus("k"))::input)
        .hasMessageContaining("segments: it names no recordings");
  }

  @Test
  void aListWithSeveralSpansOfAFileIsItsLabelFileToo() {
    tree.touch("a.wav", "b.wav");
    Path list =
        tree.write("l.csv", "path,start,end,label\na.wav,0,1,x\nb.wav,0,1,z\na.wav,1,2,y\n");
    assertThat(Corpus.fromList(Source.of(list), listener).entries())
        .<Set<String>>map(entry -> entry.annotation().labels())
        .containsExactly(Set.of("x", "y"), Set.of("z"));
    assertThat(heard).isEmpty();
  }

  @Test
  void listsAndTranscriptsAreAmongTheFilesThatNoOutputMayReplace() {
    tree.touch("t/a.wav", "t/a.lab");
    assertThat(Corpus.fromList(tree.write("t/list.csv", "path\na.wav\n")).sources())
        .map(Source::fileName)
        .containsExactlyInAnyOrder("list.csv", "a.wav", "a.lab");
  }

  private static Entry first(Corpus corpus) {
    return corpus.entries().get(0);
  }
}
