package dev.earmark.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.model.HmmModel;
import dev.earmark.task.Earmark;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FramesTest {
  private static double[][] rows(int count, int dimensions, Random random) {
    double[][] rows = new double[count][];
    Arrays.setAll(rows, t -> random.doubles(dimensions).toArray());
    return rows;
  }

  private static Frames inFile(double[][] rows, Random random) {
    Frames.Builder builder = new Frames.Builder(random.nextInt(200_000));
    Frames whole = Frames.ofRows(rows);
    for (int from = 0; from < rows.length; from = builder.count()) {
      builder.add(whole.slice(from, Math.min(rows.length, from + 1 + random.nextInt(6000))));
    }
    return builder.build();
  }

  @Property(tries = 10, seed = "1")
  void framesInAFileReadAsTheyWereAdded(@ForAll long seed) {
    Random random = new Random(seed);
    double[][] rows = rows(13_000 + random.nextInt(9000), 2, random);
    Frames frames = inFile(rows, random);
    assertThat(frames.heapBytes()).isZero();
    assertThat(frames.count()).isEqualTo(rows.length);
    int from = random.nextInt(9000);
    int to = from + random.nextInt(rows.length - from);
    assertThat(
            Arrays.deepEquals(frames.slice(from, to).toRows(), Arrays.copyOfRange(rows, from, to)))
        .isTrue();
    assertThat(frames.row(rows.length - 1)).isEqualTo(rows[rows.length - 1]);
    double[] column = new double[to - from];
    frames.copyColumn(1, from, column.length, column, 0, 1);
    assertThat(column)
        .isEqualTo(Arrays.stream(rows, from, to).mapToDouble(row -> row[1] - 1).toArray());
  }

  @Property(tries = 1, seed = "2")
  void aSequenceInAFileGivesTheSameModel(@ForAll long seed) {
    Random random = new Random(seed);
    double[][] rows = rows(30_000, 3, random);
    HmmOptions options = HmmOptions.defaults().withStates(2).withComponents(2).withIterations(2);
    HmmModel stored = Earmark.fit(Corpus.of(List.of(Entry.of(inFile(rows, random)))), options);
    assertThat(stored.provenance().costs())
        .isEqualTo(Earmark.fit(List.<double[][]>of(rows), options).provenance().costs());
  }
}
