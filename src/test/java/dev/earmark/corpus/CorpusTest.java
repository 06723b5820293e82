package dev.earmark.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.internal.io.Mutations;
import dev.earmark.io.Source;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorpusTest {
  private static final String TURN = "SPEAKER %s 1 %s 2 <NA> <NA> %s <NA> <NA>\n";

  @TempDir Path root;

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFolderGivesItsAudioSortedWithoutHiddenFilesOrLoops() throws IOException {
    touch(
        "yes/b.WAV", "yes/a.flac", "no/c.wav", "no/._c.wav", ".git/d.wav", "no/c.npy", "notes.txt");
    Files.createSymbolicLink(root.resolve("no/again"), root);
    Corpus corpus = Corpus.fromInputs(List.of(Source.of(root).named("clips/")));
    assertThat(corpus.entries())
        .map(Entry::name)
        .containsExactly("clips/no/c.wav", "clips/yes/a.flac", "clips/yes/b.WAV");
    assertThat(corpus.entries()).map(Entry::label).containsExactly("no", "yes", "yes");
    assertThat(corpus.entries()).map(Entry::reference).containsOnly(Entry.Reference.LABEL);
  }

  @Test
  void aFolderWithoutAudioGivesItsMatricesButNotItsTables() throws IOException {
    touch("a.npy");
    write("a.csv", "start,end,label\n0,5,x\n");
    write("b.csv", "1,2\n");
    write("scores.csv", "file,label,frames\n");
    List<Entry> entries = Corpus.of(root).entries();
    assertThat(entries).map(entry -> entry.source().fileName()).containsExactly("a.npy", "b.csv");
    assertThat(entries).map(Entry::hasAnnotation).containsExactly(true, false);
  }

  @Test
  void anEmptyFolderFailsInItsTurn() {
    Entry entry = Corpus.of(root).entries().get(0);
    assertThatThrownBy(entry::input).hasMessageContainingAll(root.toString(), "no audio files");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "path,label,text,group\nclips/a.wav,yes,one two,anna\nclips/b.wav,no,,\n",
        "\uFEFFMy clips;;;\r\n;;;\r\nGroup ; PATH;Label;Text\r\n"
            + "anna;clips\\a.wav; yes ;one  two\r\n;;;\r\n;clips\\b.wav;no\r\n",
        "sep=\t\n\"path\"\t\"label\"\ttext\tgroup\tnotes\rclips/a.wav\tyes\tone two\tanna\t\"x\ty\"\rclips/b.wav\tno",
        "path, label, text, group,\nclips/a.wav, \"yes\", one two, anna,\n   \nclips/b.wav, no,,,\n"
      })
  void aListFromASpreadsheetEqualsACleanOne(String text) throws IOException {
    touch("lists/clips/a.wav", "lists/clips/b.wav");
    List<Entry> entries = Corpus.fromList(write("lists/all.csv", text)).entries();
    assertThat(entries)
        .map(entry -> entry.source().file())
        .containsExactly(root.resolve("lists/clips/a.wav"), root.resolve("lists/clips/b.wav"));
    assertThat(entries.get(0).name()).isIn("clips/a.wav", "clips\\a.wav");
    assertThat(entries).map(Entry::label).containsExactly("yes", "no");
    assertThat(entries).map(Entry::words).containsExactly(List.of("one", "two"), List.of());
    assertThat(entries).map(Entry::group).containsExactly("anna", null);
    Mutations.check(
        "l.csv", text.getBytes(UTF_8), source -> Corpus.fromList(source, Listener.SILENT));
  }

  @Test
  void slipsInAListAreNamed() throws IOException {
    List<String> warnings = new ArrayList<>();
    Listener listener = Listener.onWarning(warnings::add);
    Corpus.fromList(Source.of(write("l.csv", "path,lable\na.wav,x\n")), listener);
    assertThat(warnings).singleElement().asString().endsWith("did you mean label?");
    assertThatThrownBy(() -> Corpus.fromList(write("l.csv", "a.wav,x\n")))
        .hasMessageContaining("\"path\"");
    assertThatThrownBy(() -> Corpus.fromList(write("l.csv", "path,label\n\n,x\n")))
        .hasMessageContaining("line 3");
    assertThatThrownBy(() -> Corpus.fromList(write("l.csv", "path\n\"a.wav\nb.wav\n")))
        .hasMessageContaining("line 2 opens a quote");
  }

  @Test
  void theLabelFileBesideARecordingIsFoundOrNamedAsMissing() throws IOException {
    touch("a.wav", "b.wav");
    write("a.TXT", "1\t2\tx\n");
    List<Entry> entries = Corpus.of(root).entries();
    assertThat(entries.get(0).reference()).isEqualTo(Entry.Reference.SPANS);
    assertThat(entries.get(0).annotation().segments()).containsExactly(new Segment(1, 2, "x"));
    assertThatThrownBy(entries.get(1)::annotation)
        .hasMessageContainingAll("b.wav", "no label file");
  }

  @Test
  void labelFilesAreKeptFromOutputsButFeaturesAreNotTakenForThem() throws IOException {
    touch("a.wav", "a.txt", "a.TextGrid", "b.wav", "c.wav");
    write("b.csv", "1,2,3,4,5\n");
    write("c.csv", "1,2,3\n");
    assertThat(Corpus.of(root).sources())
        .map(Source::fileName)
        .containsExactlyInAnyOrder("a.wav", "a.txt", "a.TextGrid", "b.wav", "c.wav", "c.csv");
  }

  @Test
  void timitCountsSamplesAtTheRecordingsRateAndTheTierPicksTheFile() throws IOException {
    var sound =
        new AudioInputStream(
            new ByteArrayInputStream(new byte[200]),
            new AudioFormat(8000, 16, 1, true, false),
            100);
    AudioSystem.write(sound, AudioFileFormat.Type.WAVE, root.resolve("SA1.WAV").toFile());
    write("SA1.PHN", "0 4000 sh\n");
    write("SA1.WRD", "0 8000 she\n");
    write("SA1.TXT", "0 8000 She.\n");
    assertThat(segments(Corpus.of(root))).containsExactly(List.of(new Segment(0, 0.5, "sh")));
    assertThat(segments(Corpus.of(root).withLabels(null, LabelOptions.defaults().withTier("wrd"))))
        .containsExactly(List.of(new Segment(0, 1, "she")));
  }

  @Test
  void oneRttmServesEveryRecordingEvenAfterSerialization() throws Exception {
    touch("a.wav", "my take.wav", "silent.wav");
    Path turns =
        write(
            "turns.rttm",
            TURN.formatted("my_take", 0, "anna")
                + TURN.formatted("a", 5, "bob")
                + TURN.formatted("my_take", 1, "bob"));
    Corpus corpus =
        Corpus.of(root)
            .withLabels(Source.of(turns), LabelOptions.defaults().withRename("*", "speech"));
    assertThat(segments(corpus))
        .containsExactly(
            List.of(new Segment(5, 7, "speech")),
            List.of(new Segment(0, 2, "speech"), new Segment(1, 3, "speech")),
            List.of());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new ObjectOutputStream(bytes).writeObject(corpus.entries().get(1));
    Entry copy =
        (Entry) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    assertThat(copy.annotation().cover(3, Listener.SILENT))
        .containsExactly(new Segment(0, 3, "speech"));
  }

  @Test
  void namesakesNeverShareLabelsSilently() throws IOException {
    touch("audio/anna/x.wav", "audio/bob/x.wav");
    write("mirror/anna/x.txt", "0\t2\ta\n");
    write("mirror/bob/x.txt", "0\t2\tb\n");
    write("flat/x.txt", "0\t2\ta\n");
    write("paths.rttm", TURN.formatted("anna/x", 0, "a") + TURN.formatted("bob/x", 0, "b"));
    write("bare.rttm", TURN.formatted("x", 0, "a"));
    for (String labels : List.of("mirror", "paths.rttm")) {
      assertThat(labelled(labels))
          .containsExactly(List.of(new Segment(0, 2, "a")), List.of(new Segment(0, 2, "b")));
    }
    assertThatThrownBy(() -> labelled("flat")).hasMessageContaining("several recordings");
    assertThatThrownBy(() -> labelled("bare.rttm")).hasMessageContaining("several recordings");
    assertThatThrownBy(() -> labelled("flat/x.txt")).hasMessageContaining("one recording");
  }

  @Test
  void aRecordingThatAnMlfLacksIsNamed() throws IOException {
    touch("audio/a.wav", "audio/b.wav");
    write("all.mlf", "#!MLF!#\n\"*/a.lab\"\n0 5000000 x\n.\n");
    assertThatThrownBy(() -> labelled("all.mlf")).hasMessageContainingAll("all.mlf", "b.wav");
  }

  private List<List<Segment>> labelled(String labels) {
    return segments(
        Corpus.of(root.resolve("audio"))
            .withLabels(Source.of(root.resolve(labels)), LabelOptions.defaults()));
  }

  private static List<List<Segment>> segments(Corpus corpus) {
    return corpus.entries().stream().map(entry -> entry.annotation().segments()).toList();
  }

  private void touch(String... names) {
    new Tree(root).touch(names);
  }

  private Path write(String name, String text) {
    return new Tree(root).write(name, text);
  }
}
