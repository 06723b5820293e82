import dev.earmark.audio.Recording;
import dev.earmark.math.Parallel;
import dev.earmark.model.HmmModel;
import dev.earmark.task.Earmark;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The processor time that screening adds to scoring, on one thread: the least of ten passes each.
 * usage: java --add-modules=jdk.incubator.vector -cp JAR bench/ScreeningCost.java MODEL RECORDING...
 */
public final class ScreeningCost {
  public static void main(String[] words) {
    HmmModel model = Earmark.loadHmms(Path.of(words[0]));
    List<Recording> recordings = Stream.of(words).skip(1).map(Path::of).map(Recording::of).toList();
    double plain = Double.POSITIVE_INFINITY;
    double screened = Double.POSITIVE_INFINITY;
    for (int pass = 0; pass < 10; pass++) {
      plain = Math.min(plain, seconds(recordings, model::logLikelihood));
      screened = Math.min(screened, seconds(recordings, model::screen));
    }
    System.out.printf(
        "scored in %.3f s, and screened too in %.3f s: %+.0f%%%n",
        plain, screened, 100 * (screened / plain - 1));
  }

  private static double seconds(List<Recording> recordings, Consumer<Recording> work) {
    return Parallel.withThreads(
        1,
        () -> {
          long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
          recordings.forEach(work);
          return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e9;
        });
  }
}
