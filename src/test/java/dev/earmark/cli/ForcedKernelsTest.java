package dev.earmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small jobs stay on the plain kernels, so these are run again with each twin forced. */
class ForcedKernelsTest {
  private static final List<String> JOBS =
      List.of(
          "analyze audio/takes/take-1.wav --iterations 2 --rate 8000 -o @/analysis",
          "fit audio/hello-world.wav --covariance full --deltas 0 --iterations 2 -o @/full.json",
          "fit audio/words/yes audio/words/no --by-label --iterations 1 -o @/words.json",
          "fit-crf audio/takes/take-1.wav --hidden 0 --iterations 3 -o @/linear.json",
          "fit-crf audio/takes/take-1.wav --hidden 8 --iterations 1 -o @/network.json");

  /** Runs the jobs into a folder. */
  public static void main(String[] folder) {
    JOBS.forEach(
        job ->
            Run.of(
                    Arrays.stream(job.split(" "))
                        .map(word -> word.replace("@", folder[0]))
                        .toArray())
                .ok());
  }

  @Test
  void vectorAndPlainKernelsWriteTheSameBytes(@TempDir Path folder) throws Exception {
    List<Process> runs = new ArrayList<>();
    for (String twin : List.of("vector", "plain")) {
      List<String> options =
          List.of("--add-modules=jdk.incubator.vector", "-Dearmark.kernels=" + twin);
      runs.add(
          JavaProcess.start(options, ForcedKernelsTest.class, folder.resolve(twin).toString()));
    }
    for (Process run : runs) {
      String printed = new String(run.getInputStream().readAllBytes(), UTF_8);
      assertThat(run.waitFor()).as(printed).isZero();
    }
    for (String file :
        List.of(
            "analysis/model.json",
            "analysis/scores.csv",
            "analysis/segments.csv",
            "full.json",
            "words.json",
            "linear.json",
            "network.json")) {
      assertThat(folder.resolve("vector").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("plain").resolve(file));
    }
  }
}
