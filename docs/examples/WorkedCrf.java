import dev.earmark.crf.FeatureCrf;
import dev.earmark.crf.Labellings;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A CRF of nine feature functions, over two labels and three positions. */
public class WorkedCrf {
  public static void main(String[] arguments) {
    FeatureCrf<String> crf =
        FeatureCrf.<String>ofLabels(2)
            .with(1.0, (from, to, x, t) -> from == 0 && to == 1 ? 1 : 0)
            .with(0.5, (from, to, x, t) -> from == 0 && to == 0 && t == 1 ? 1 : 0)
            .with(1.0, (from, to, x, t) -> from == 1 && to == 0 && t == 2 ? 1 : 0)
            .with(1.0, (from, to, x, t) -> from == 1 && to == 0 && t == 1 ? 1 : 0)
            .with(0.2, (from, to, x, t) -> from == 1 && to == 1 && t == 2 ? 1 : 0)
            .with(1.0, (from, to, x, t) -> to == 0 && t == 0 ? 1 : 0)
            .with(0.5, (from, to, x, t) -> to == 1 && t <= 1 ? 1 : 0)
            .with(0.8, (from, to, x, t) -> to == 0 && t >= 1 ? 1 : 0)
            .with(0.5, (from, to, x, t) -> to == 1 && t == 2 ? 1 : 0);
    List<String> x = List.of("a", "b", "c");
    Labellings given = crf.given(x);

    print("score and probability of 0 1 1", given.score(0, 1, 1), given.probability(0, 1, 1));
    print("Z", Math.exp(given.logPartition()));
    System.out.println("Viterbi: " + Arrays.toString(given.viterbi()));
    print("three best scores", given.best(3).stream().mapToDouble(given::score).toArray());
    print("alpha at 2", given.forward(2));
    print("beta at 0", given.backward(0));
    print("marginals at 1", given.marginals(1));
    print("expected counts", crf.expectedCounts(x));
  }

  private static void print(String name, double... values) {
    System.out.print(name + ":");
    Arrays.stream(values).forEach(value -> System.out.printf(Locale.ROOT, " %.4f", value));
    System.out.println();
  }
}
