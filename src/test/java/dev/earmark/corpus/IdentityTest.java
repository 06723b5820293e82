package dev.earmark.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.earmark.internal.corpus.LabelPairs;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.LabelWriter;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recordings are known by their paths, in what is written and in what is read back. */
@DisabledOnOs(OS.WINDOWS)
class IdentityTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "c/anna/take.wav c/bob/take.wav c/take-2.wav | c | anna/take bob/take take-2",
        "c/anna/take.wav c/bob/take.wav c/cy/x.wav | c/anna/take.wav c/bob/take.wav c/cy/x.wav | anna/take bob/take x",
        "a/take.wav a/x.wav b/take.wav d/y.wav | a b d | a/take a/x b/take y",
        "c/take.flac c/take.wav | c | take.flac take.wav",
        "c/Take.wav d/take.wav | c/Take.wav d/take.wav | c/Take d/take",
        "c/a:b.wav c/a_b.wav | c | a:b a_b~2",
        "c/take.wav | c/take.wav c/take.wav | take take~2"
      })
  void anIdIsThePathWithinTheCorpus(String files, String inputs, String ids) {
    Corpus corpus = new Tree(root).touch(files.split(" ", -1)).corpus(inputs.split(" ", -1));
    assertThat(corpus.entries()).map(Entry::id).containsExactly(ids.split(" ", -1));
    assertThat(Corpus.of(corpus.entries().subList(1, 2)).entries().get(0).id())
        .isEqualTo(corpus.entries().get(1).id());
  }

  @Property(tries = 8, seed = "1")
  void whatIsWrittenForACorpusReadsBackForIt(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> folders = List.of("", "anna/", "bob/", "anna/anna/", "c/", "my talk/");
    List<String> names =
        List.of(
            "take.wav",
            "take.flac",
            "Take.wav",
            "take-2.wav",
            "-v.wav",
            "aux.wav",
            "a b.wav",
            "a_b.wav",
            "a.txt.wav",
            "a.wav");
    Tree tree = new Tree(Files.createTempDirectory("earmark-"));
    try {
      Set<String> files = new LinkedHashSet<>();
      for (int count = 0; count < 8; count++) {
        files.add(
            (count % 2 == 0 ? "c/" : "d/")
                + folders.get(random.nextInt(folders.size()))
                + names.get(random.nextInt(2 + random.nextInt(names.size() - 1))));
      }
      tree.touch(files.toArray(String[]::new));
      Corpus corpus =
          random.nextBoolean() ? tree.corpus("c", "d") : tree.corpus(files.toArray(String[]::new));
      assertThat(corpus.entries())
          .map(entry -> fileName(entry).toLowerCase(Locale.ROOT))
          .doesNotHaveDuplicates();
      for (LabelFormat format : LabelFormat.writable()) {
        readBack(tree, corpus, format);
      }
    } finally {
      try (Stream<Path> all = Files.walk(tree.root())) {
        all.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
      }
    }
  }

  @Test
  void filesThatDifferOnlyInASpaceKeepTheirLabels() throws IOException {
    for (List<String> files :
        List.of(List.of("a b.wav", "a_b.wav"), List.of("a_b.wav", "a b.wav"))) {
      Tree tree = new Tree(Files.createTempDirectory(root, "")).touch(files.get(0), files.get(1));
      readBack(tree, tree.corpus(files.get(0), files.get(1)), LabelFormat.CSV);
      readBack(tree, tree.corpus(files.get(0), files.get(1)), LabelFormat.RTTM);
    }
  }

  /** Each recording gets its number as its label, and every third is silent. */
  private static void readBack(Tree tree, Corpus corpus, LabelFormat format) throws IOException {
    StringWriter all = new StringWriter();
    LabelWriter together = format.writer(all);
    List<Set<String>> expected = new ArrayList<>();
    for (Entry entry : corpus.entries()) {
      expected.add(expected.size() % 3 == 0 ? Set.of() : Set.of("n" + expected.size()));
      StringWriter one = new StringWriter();
      LabelWriter alone = format.writer(one);
      for (LabelWriter writer : format.holdsMany() ? List.of(alone, together) : List.of(alone)) {
        writer.begin(entry.info());
        for (String label : expected.get(expected.size() - 1)) {
          writer.write(new Segment(0.5, 1, label));
        }
      }
      alone.finish();
      tree.write(format + "/" + fileName(entry) + "." + format.extension(), one.toString());
    }
    together.finish();
    String file = "all." + format.extension();
    tree.write(file, all.toString());
    for (String labels :
        format.holdsMany() ? List.of(format.name(), file) : List.of(format.name())) {
      assertThat(corpus.withLabels(tree.source(labels), LabelOptions.defaults()).entries())
          .as("%s for %s", labels, corpus.entries())
          .<Set<String>>map(entry -> entry.annotation().labels())
          .isEqualTo(expected);
    }
  }

  private static String fileName(Entry entry) {
    return Arrays.stream(entry.id().split("/", -1))
        .map(OutputNames::safe)
        .collect(Collectors.joining("/"));
  }

  @Test
  void aPartOfTheCorpusFindsItsOwnLabelsAndTwinsShareAFile() {
    Tree tree = new Tree(root).touch("c/take.wav", "c/anna/take.wav", "c/anna/take.flac");
    tree.write("out/take.txt", "0\t1\ttop\n");
    tree.write("out/anna/take.txt", "0\t1\tanna\n");
    assertThat(
            tree.corpus("c/anna").withLabels(tree.source("out"), LabelOptions.defaults()).entries())
        .flatMap(entry -> entry.annotation().labels())
        .containsExactly("anna", "anna");
  }

  @Test
  void aNamesakeThatIsNotInTheCorpusLendsNoLabels() {
    Tree tree = new Tree(root).touch("c/anna/take.wav", "c/anna/x.wav");
    tree.write("out/all.ctm", "bob/take 1 0 1 b\nanna/x 1 0 1 a\n");
    assertThat(
            tree.corpus("c/anna").withLabels(tree.source("out"), LabelOptions.defaults()).entries())
        .<Set<String>>map(entry -> entry.annotation().labels())
        .containsExactly(Set.of(), Set.of("a"));
  }

  @Test
  void anEmptyRttmSaysThatAllIsSilent() {
    Tree tree = new Tree(root).touch("c/a.wav", "c/b.wav", "all.rttm");
    assertThat(
            tree.corpus("c").withLabels(tree.source("all.rttm"), LabelOptions.defaults()).entries())
        .allMatch(entry -> entry.annotation().segments().isEmpty());
  }

  @Test
  void labelFilesArePairedByTheirPaths() {
    Tree tree = new Tree(root);
    for (String name : List.of("take", "anna/take", "bob/take")) {
      tree.write("truth/" + name + ".txt", "0\t1\t" + name + "\n");
      tree.write("truth/" + name + ".lab", "a transcript\n");
    }
    tree.write(
        "all.csv", "file,start,end,label\nc/bob/take.wav,0,1,bob/take\nc/take.wav,0,1,take\n");
    List<InputException> failures = new ArrayList<>();
    assertThat(
            LabelPairs.of(
                tree.source("truth"),
                tree.source("all.csv"),
                LabelOptions.defaults(),
                failures::add,
                Listener.SILENT))
        .hasSize(2)
        .allMatch(
            pair ->
                pair.reference().annotation().labels().equals(pair.answer().annotation().labels()));
    assertThat(failures).singleElement().asString().contains("anna/take.txt");
  }
}
