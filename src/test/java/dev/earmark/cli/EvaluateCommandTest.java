package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluateCommandTest {
  private static final String HMM =
      """
      {"label": "%s", "start": [1], "transitions": [[1]], "weights": [[1]],
       "means": [[[%d]]], "covariance": "diagonal", "covariances": [[[1]]]}""";

  @TempDir Path folder;

  @Test
  void clipsGiveAccuracyAndConfusionAndABadOneIsNamed() throws IOException {
    write("clips/low/a.csv", "0\n0\n");
    write("clips/low/b.csv", "9\n9\n");
    write("clips/high/a.csv", "10\n10\n");
    write("clips/high/b.csv", "5.01\n");
    write("clips/high/bad.csv", "1\nx\n");
    Run run = evaluate("-m", model(), folder.resolve("clips"));
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("bad.csv");
    assertThat(figures(run))
        .containsEntry("accuracy", 0.75)
        .containsEntry("confusion low high", 1.0)
        .containsEntry("precision high", 2.0 / 3)
        .containsEntry("equal_error_rate", 0.25);
    assertThat(figures(evaluate("-m", model(), folder.resolve("clips"), "--threshold", 0.9)))
        .containsEntry("accuracy", 0.5)
        .containsEntry("unlabelled", 1.0);
    assertThat(Run.of("evaluate", "-m", model(), folder.resolve("clips")).out())
        .contains("75.00% (3 of 4 clips");
    assertThat(evaluate("-m", model(), folder.resolve("clips"), "--per-file").column("answer"))
        .containsExactly("high", "high", "low", "high");
  }

  @Test
  void spansGiveFrameAndBoundaryErrorsAndTranscriptsWordErrors() throws IOException {
    Path frames = write("take.csv", "0\n".repeat(6) + "10\n".repeat(4));
    Path list = write("list.txt", "path,text\ntake.csv,low low high high\n");
    assertThat(figures(evaluate("-m", model(), "--list", list).ok()))
        .containsEntry("word_error_rate", 0.5)
        .containsEntry("deletions", 2.0)
        .doesNotContainKey("frame_error");
    write("take.txt", "0\t4\tlow\n4\t10\thigh\n");
    Map<String, Double> figures = figures(evaluate("-m", model(), frames).ok());
    assertThat(figures.get("frame_error")).isCloseTo(0.2, within(1e-12));
    assertThat(figures).containsEntry("boundary_error_mean", 2.0).containsEntry("recall low", 1.0);
    assertThat(figures(evaluate("-m", model(), frames, "--align").ok()))
        .containsEntry("boundaries", 4.0)
        .containsEntry("boundary_recall", 0.5);
  }

  @Test
  void theBuiltInTaggerIsJudgedAsItsSavedTagsAreAndReported() throws IOException {
    Path tags = folder.resolve("tags.csv");
    Path page = folder.resolve("page.html");
    Run.of("tag", "audio/takes/take-1.wav", "--pad", 0.2, "-o", tags).ok();
    Run direct =
        evaluate(
            "audio/takes/take-1.wav", "--map-label", "*=speech", "--pad", 0.2, "--report", page);
    Run saved = evaluate("audio/takes/take-1.txt", tags, "--map-label", "*=speech");
    assertThat(figures(direct.ok()).get("frame_error"))
        .isPositive()
        .isCloseTo(figures(saved.ok()).get("frame_error"), within(1e-6));
    assertThat(page).content().contains("\"confusion\"");
  }

  @Test
  void referencesInOtherWordsThanTheModelsAreRefused() throws IOException {
    Path clip = write("recordings/a.csv", "0\n");
    assertThat(evaluate("-m", model(), clip).refusal())
        .contains("does not know recordings", "--map-label");
    assertThat(evaluate("-m", model(), clip, "--states", 3).refusal()).contains("--cross-validate");
  }

  @Test
  void aLoneHmmIsVerifiedAgainstABackground() throws IOException {
    write("clips/anna/a.csv", "10\n");
    write("clips/bob/a.csv", "0\n");
    write("clips/eve/a.csv", "6\n");
    Path anna =
        write(
            "anna.json",
            "{\"format\": 1, \"kind\": \"hmm\", \"hmms\": [" + HMM.formatted("", 10) + "]}");
    Path world = write("world.json", Files.readString(anna).replace("[10]", "[0]"));
    assertThat(
            figures(
                evaluate(
                        "-m", anna, "--against", world, "--target", "anna", folder.resolve("clips"))
                    .ok()))
        .containsEntry("equal_error_rate", 0.0)
        .containsEntry("accuracy", 2.0 / 3);
  }

  @Test
  void aGroupIsNeverTestedOnAModelThatSawIt() throws IOException {
    // Each speaker's words sound like the other's swapped, so only a leak could get them right.
    Random random = new Random(1);
    StringBuilder list = new StringBuilder("path,label,group\n");
    for (int clip = 0; clip < 16; clip++) {
      int speaker = clip / 8;
      double mean = speaker == 1 ? 13 - 16 * (clip % 2) : 10 * (clip % 2);
      write(
          clip + ".csv",
          String.join("\n", random.doubles(40).mapToObj(x -> String.valueOf(mean + x)).toList()));
      list.append(clip + ".csv," + (clip % 2 == 0 ? "low" : "high") + ",s" + speaker + "\n");
    }
    Path file = write("list.txt", list.toString());
    assertThat(figures(evaluate("--list", file, "--cross-validate", "group", "--states", 1).ok()))
        .containsEntry("accuracy", 0.0)
        .containsEntry("fold_recordings s0", 8.0);
    assertThat(figures(evaluate("--list", file, "--cross-validate", 4, "--states", 1).ok()))
        .containsEntry("accuracy", 1.0)
        .containsEntry("recordings", 16.0)
        .containsEntry("fold_recordings 3", 4.0);
  }

  @Test
  void spansAreCrossValidatedWithACrfUnlessAnOptionAsksForHmms() throws IOException {
    for (int take = 1; take <= 3; take++) {
      write("takes/" + take + ".csv", "0\n1\n".repeat(5 * take) + "10\n11\n".repeat(10));
      write("takes/" + take + ".txt", 10 * take + "\t" + (10 * take + 20) + "\tloud\n");
    }
    Path takes = folder.resolve("takes");
    Run crf = evaluate(takes, "--cross-validate", 3).ok();
    assertThat(crf.err()).contains("a CRF");
    assertThat(figures(crf)).containsEntry("frames", 120.0).containsEntry("frame_error", 0.0);
    assertThat(evaluate(takes, "--cross-validate", 3, "--states", 1).ok().err()).contains("HMMs");
    assertThat(evaluate(takes, "--cross-validate", 3, "--states", 1, "--l2", 1).refusal())
        .contains("--states", "--l2");
  }

  @Test
  void labelFilesAreComparedAcrossFormatsAndPairedByName() throws IOException {
    write("truth/list.csv", "path,label\na.wav,x\n");
    write("truth/a.txt", "1\t3\tanna\n");
    write("truth/b.lab", "0 20000000 bob\n");
    Path answer =
        write(
            "answer.csv",
            "file,start,end,label\nx/b.wav,0,2,speech\nx/a.wav,0,2,silence\nx/a.wav,2,3,speech\n");
    assertThat(figures(evaluate(folder.resolve("truth"), answer, "--map-label", "*=speech").ok()))
        .containsEntry("seconds", 5.0)
        .containsEntry("confusion speech silence", 1.0)
        .containsEntry("recall speech", 0.75);
    assertThat(
            figures(
                evaluate(folder.resolve("truth/a.txt"), write("other.txt", "1\t3\tanna\n")).ok()))
        .containsEntry("frame_error", 0.0);
    write("truth/c.txt", "0\t1\tcarl\n");
    Run missing = evaluate(folder.resolve("truth"), answer);
    assertThat(missing.exitCode()).isEqualTo(1);
    assertThat(missing.err()).contains("c.txt");
  }

  private static Run evaluate(Object... words) {
    Object[] line = new Object[words.length + 2];
    line[0] = "evaluate";
    line[1] = "--format=csv";
    System.arraycopy(words, 0, line, 2, words.length);
    return Run.of(line);
  }

  /** The values by metric, label, answer and fold, between spaces. */
  private static Map<String, Double> figures(Run run) {
    Map<String, Double> figures = new HashMap<>();
    for (Map<String, String> row : run.rows()) {
      String key =
          String.join(" ", row.get("metric"), row.get("label"), row.get("answer"), row.get("fold"));
      figures.put(key.strip().replaceAll(" +", " "), Double.parseDouble(row.get("value")));
    }
    return figures;
  }

  private Path model() throws IOException {
    String hmms = HMM.formatted("low", 0) + ", " + HMM.formatted("high", 10);
    return write("model.json", "{\"format\": 1, \"kind\": \"hmm\", \"hmms\": [" + hmms + "]}");
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void settingsOfSegmentsAreRefusedWhereClipsAreOnlyClassified() {
    for (String[] setting : new String[][] {{"--pad", "0.1"}, {"--background", "pause"}}) {
      assertThat(
              Run.of("evaluate", "-m", Models.WORDS, "audio/words/yes", setting[0], setting[1])
                  .refusal())
          .contains(setting[0], "only classified");
    }
  }

  @Test
  void anEmptyReferenceIsNamedAsSuch(@TempDir Path own) throws IOException {
    Path empty = Files.writeString(own.resolve("empty.rttm"), "");
    assertThat(Run.of("evaluate", empty, "audio/takes/take-1.txt", "-q").refusal())
        .contains("the reference holds no recordings");
  }
}
