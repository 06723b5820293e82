import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.crf.CrfOptions;
import dev.earmark.feature.Input;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.internal.crf.Crf;
import dev.earmark.internal.crf.CrfTrainer;
import dev.earmark.internal.crf.Scaling;
import dev.earmark.internal.crf.Shape;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.internal.optim.Objective;
import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.model.HmmModel;
import dev.earmark.task.Earmark;
import dev.earmark.task.HmmFitting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/**
 * Earmark's side of passes.py: repeats one pass over frames in memory, on one thread, and prints
 * its seconds and its log-likelihood. The time is the median of the later half of the passes.
 */
public final class Passes {
  /** So many frames in all leave the compiler far behind. */
  private static final double FRAMES = 1e7;

  private final int count = (int) (FRAMES / Arrays.stream(numbers("lengths.txt")).sum());
  private final List<Long> ticks = new ArrayList<>();

  public static void main(String[] words) {
    Passes passes = new Passes();
    double likelihood =
        Parallel.withThreads(
            1,
            () ->
                switch (words[0]) {
                  case "em" -> passes.em(Earmark.loadHmms(Path.of(words[1])));
                  case "score" -> passes.score(Earmark.loadHmms(Path.of(words[1])));
                  default -> passes.crf(Integer.parseInt(words[1]));
                });
    System.out.println(passes.seconds() + " " + likelihood);
  }

  private double em(HmmModel start) {
    Corpus corpus = Corpus.of(clips("digits.npy").stream().map(Entry::of).toList());
    HmmOptions options = HmmOptions.defaults().withTolerance(0).withVarianceFloor(0);
    HmmFitting once = HmmFitting.lone(options.withIterations(1)).startingFrom(start);
    Earmark.save(once.fit(corpus, Listener.SILENT).model(), Path.of("updated.json"));
    Listener timer =
        new Listener() {
          @Override
          public void progress(String stage, long done, long total) {
            if (stage.equals("fitting")) {
              tick();
            }
          }
        };
    HmmFitting.lone(options.withIterations(count)).startingFrom(start).fit(corpus, timer);
    return total(start, clips("digits.npy"));
  }

  private double score(HmmModel model) {
    List<Frames> clips = clips("digits.npy");
    return repeat(() -> total(model, clips));
  }

  private static double total(HmmModel model, List<Frames> clips) {
    double sum = 0;
    for (Frames clip : clips) {
      sum += model.logLikelihood(Input.of(clip));
    }
    return sum;
  }

  /** The gradient at CRFsuite's weights, which have no biases. */
  private double crf(int labels) {
    double[] truth = numbers("labels.txt");
    List<Sequence<short[]>> sequences = new ArrayList<>();
    int at = 0;
    for (Frames clip : clips("scaled.npy")) {
      short[] targets = new short[clip.count()];
      for (int t = 0; t < targets.length; t++) {
        targets[t] = (short) truth[at++];
      }
      sequences.add(new Sequence<>("clip", clip, targets));
    }
    int dimensions = sequences.get(0).frames().dimensions();
    Shape shape = new Shape(dimensions, labels, 0, 0);
    double[] weights = Arrays.copyOf(numbers("weights.txt"), shape.weightCount());
    List<String> names = IntStream.range(0, labels).mapToObj(Integer::toString).toList();
    Shards<Batch<short[]>> data = Shards.of(Batch.pack(sequences, (first, second) -> true));
    Objective cost =
        new CrfTrainer(data, CrfOptions.defaults().withL2(0), Listener.SILENT)
            .objective(new Crf(names, shape, Scaling.none(dimensions), weights));
    return -truth.length * repeat(() -> cost.evaluate(weights, new double[weights.length]));
  }

  private double repeat(DoubleSupplier pass) {
    double result = 0;
    long start = System.nanoTime();
    // Quick passes get more time, since the compiler shares their one core.
    for (int index = 0; index < count || System.nanoTime() - start < 4e9; index++) {
      result = pass.getAsDouble();
      tick();
    }
    return result;
  }

  private void tick() {
    boolean cpu = Boolean.getBoolean("cpu");
    ticks.add(cpu ? ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() : System.nanoTime());
  }

  private double seconds() {
    long[] later =
        IntStream.range(ticks.size() / 2, ticks.size())
            .mapToLong(index -> ticks.get(index) - ticks.get(index - 1))
            .sorted()
            .toArray();
    return later[later.length / 2] * 1e-9;
  }

  private static List<Frames> clips(String matrix) {
    Frames all = MatrixFiles.open(Source.parse(matrix)).readAll();
    List<Frames> clips = new ArrayList<>();
    int at = 0;
    for (double length : numbers("lengths.txt")) {
      clips.add(all.slice(at, at + (int) length).compact());
      at += (int) length;
    }
    return clips;
  }

  private static double[] numbers(String file) {
    try {
      return Files.readAllLines(Path.of(file)).stream().mapToDouble(Double::parseDouble).toArray();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
