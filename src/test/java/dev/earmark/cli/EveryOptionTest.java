package dev.earmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.earmark.audio.Recording;
import dev.earmark.audio.Sounds;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.Segment;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every option of every command changes the result, or is refused. */
class EveryOptionTest {
  /** Jobs that are quick, and between them give each option something to act on. */
  private static final List<String> JOBS =
      List.of(
          "analyze @clips/yes --states 2 --components 2 --iterations 1",
          "features @clips/yes/f1.wav -o OUT/frames",
          "fit @clips --states 2 --components 2 --iterations 1 -o OUT/model.json",
          "fit @clips --init @small.json --iterations 1 -o OUT/model.json",
          "fit @clips --adapt @small.json --iterations 1 -o OUT/model.json",
          "fit-crf @take.wav --hidden 0 --iterations 2 -o OUT/model.json",
          "score -m @small.json @take.wav",
          "classify -m @words.json @take.wav --top 5 --format csv",
          "tag @take.wav",
          "tag -m @words.json @mono.wav",
          "align -m @words.json @take.wav --text yes",
          "align audio/sentences/f2/price.wav",
          "fit audio/sentences/m2/wrong.wav --dictionary audio/sentences.dict -o OUT/model.json",
          "sample -m @words.json --frames 30 -o OUT/drawn",
          "evaluate -m @words.json @mono.wav --format csv",
          "evaluate -m @words.json @clips --format csv",
          "evaluate @take.TextGrid @labels/take.txt --format csv",
          "inspect @take.wav",
          "inspect @small.json");

  /** These choose another job, so those above refuse them. Each is added to a job that takes it. */
  private static final Map<String, String> MODES =
      Map.of(
          "cross-validate", "evaluate @clips --iterations 1 --cross-validate 2",
          "crf", "evaluate @clips --iterations 1 --cross-validate 2",
          "init-speech", "fit-crf @take.wav --map-label *=speech --iterations 1 -o OUT/model.json",
          "speech-tagger", "inspect",
          "target", "evaluate -m @small.json @clips --against @lone.json --target no");

  /** These must not change a result, or need a cluster or a device. Other tests cover them. */
  private static final Set<String> ELSEWHERE =
      Set.of("help", "quiet", "threads", "spark", "microphone", "fail-on-findings");

  /** These act only where there is something random, something to leave out, or a rival start. */
  private static final Set<String> WHERE_NEEDED = Set.of("seed", "config", "restarts");

  private record Probe(String value, List<String> needs) {
    String flag(String name) {
      return "--" + name + (value.isEmpty() ? "" : "=" + value);
    }
  }

  private record Outcome(int exitCode, String out, String err, Map<String, Integer> files) {
    boolean sameResultAs(Outcome other) {
      return exitCode == other.exitCode && out.equals(other.out) && files.equals(other.files);
    }
  }

  @TempDir Path folder;
  private final Map<List<String>, Outcome> outcomes = new HashMap<>();

  @Test
  void everyOptionTakesEffectOrIsRefused() throws IOException {
    makeFiles();
    Map<String, Probe> probes = probes();
    Set<String> all = new TreeSet<>();
    Commands.names()
        .forEach(
            name ->
                Commands.named(name).usage().options().forEach(option -> all.add(option.name())));
    all.removeAll(ELSEWHERE);
    assertThat(probes.keySet()).as("option-probes.txt").containsExactlyInAnyOrderElementsOf(all);

    Set<String> effective = new TreeSet<>();
    List<String> ignored = new ArrayList<>();
    for (String job : JOBS) {
      List<String> words = List.of(job.split(" "));
      assertThat(run(words).exitCode).as(job + run(words).err).isZero();
      List<String> names =
          Commands.named(words.get(0)).usage().options().stream().map(Option::name).toList();
      for (String name : names.stream().filter(all::contains).toList()) {
        Probe probe = probes.get(name);
        List<String> before = new ArrayList<>(words);
        if (!probe.needs.isEmpty() && names.contains(probe.needs.get(0))) {
          before.add("--" + String.join("=", probe.needs));
        }
        List<String> after = new ArrayList<>(before);
        after.add(probe.flag(name));
        Outcome with = run(after);
        assertThat(with.err).as(after.toString()).doesNotContain("internal error");
        if (with.exitCode == 0 && !with.sameResultAs(run(before))) {
          effective.add(name);
        } else if (with.exitCode == 0 && !WHERE_NEEDED.contains(name)) {
          ignored.add(String.join(" ", after));
        }
      }
    }
    for (Map.Entry<String, String> mode : MODES.entrySet()) {
      String job = mode.getValue() + " " + probes.get(mode.getKey()).flag(mode.getKey());
      Outcome with = run(List.of(job.split(" ")));
      assertThat(with.exitCode).as(job + with.err).isZero();
      assertThat(with.sameResultAs(run(List.of(mode.getValue().split(" "))))).as(job).isFalse();
      effective.add(mode.getKey());
    }
    assertThat(ignored).as("ignored").isEmpty();
    assertThat(all).as("options that never took effect").isSubsetOf(effective);
  }

  private static Map<String, Probe> probes() throws IOException {
    Map<String, Probe> probes = new HashMap<>();
    for (String line : Files.readAllLines(Path.of("src/test/resources/option-probes.txt"))) {
      if (!line.startsWith("#")) {
        String[] cells = line.split(" *\\| *", -1);
        probes.put(
            cells[0],
            new Probe(cells[1], cells.length > 2 ? List.of(cells[2].split(" ")) : List.of()));
      }
    }
    return probes;
  }

  private void makeFiles() throws IOException {
    for (String clip : List.of("yes/f1", "yes/m1", "yes/m2", "no/f1", "no/m1", "no/m2")) {
      float[] samples = Recording.of(Path.of("audio/words", clip + ".wav")).samples(16_000);
      write("clips/" + clip + ".wav", Sounds.wav(16_000, samples));
    }
    float[] take = Recording.of(Path.of("audio/takes/take-1.wav")).samples(16_000);
    // The first channel says "yes, yes, up", and the second something else.
    float[] first = Arrays.copyOf(take, 54_000);
    System.arraycopy(take, 0, first, 18_000, 36_000);
    write("take.wav", Sounds.wav(16_000, first, Arrays.copyOfRange(take, 38_000, 92_000)));
    write("mono.wav", Sounds.wav(16_000, first));
    write("clips/no/noise.wav", Sounds.wav(16_000, Sounds.noise(2000, 1)));
    List<Segment> tiers =
        List.of(
            new Segment(0.5, 1.0, "yes").withTier("words"),
            new Segment(1.6, 2.0, "up").withTier("words"),
            new Segment(2.0, 2.8, "no").withTier("words"),
            new Segment(0.2, 1.4, "yes").withTier("other"));
    LabelFormat.TEXTGRID.save(folder.resolve("take.TextGrid"), "take", tiers);
    LabelFormat.TEXTGRID.save(folder.resolve("mono.TextGrid"), "mono", tiers);
    write("labels/take.txt", "0.61\t0.9\tyes\n1.7\t2.5\tno\n".getBytes(UTF_8));
    write("list.csv", "path,label\nclips/yes/f1.wav,no\n".getBytes(UTF_8));
    write("bad.csv", "path,label\ngone.wav,no\n".getBytes(UTF_8));
    write("config.toml", "format = \"json\"\n".getBytes(UTF_8));
    Files.copy(Models.WORDS, folder.resolve("words.json"));
    Files.copy(Models.TAKES, folder.resolve("lone.json"));
    Run.of(
            "fit",
            folder.resolve("clips/no"),
            "--cepstra=9",
            "--iterations=1",
            "-o",
            folder.resolve("other.json"))
        .ok();
    Run.of(
            "fit",
            folder.resolve("clips/no"),
            "--states=2",
            "--components=2",
            "-o",
            folder.resolve("small.json"))
        .ok();
  }

  private void write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.write(folder.resolve(name), bytes);
  }

  private Outcome run(List<String> words) throws IOException {
    if (!outcomes.containsKey(words)) {
      Path out = folder.resolve("out");
      Run run =
          Run.of(
              words.stream()
                  .map(
                      word ->
                          word.replace("@", folder + File.separator).replace("OUT", out.toString()))
                  .toArray());
      Map<String, Integer> files = new HashMap<>();
      try (Stream<Path> written = Files.exists(out) ? Files.walk(out) : Stream.empty()) {
        for (Path file : written.sorted(Comparator.reverseOrder()).toList()) {
          if (Files.isRegularFile(file)) {
            // A model records its options, which is not yet an effect.
            String text = Files.readString(file, StandardCharsets.ISO_8859_1);
            files.put(file.toString(), text.replaceFirst("(?s)\"provenance\".*", "").hashCode());
          }
          Files.delete(file);
        }
      }
      outcomes.put(words, new Outcome(run.exitCode(), run.out(), run.err(), files));
    }
    return outcomes.get(words);
  }
}
