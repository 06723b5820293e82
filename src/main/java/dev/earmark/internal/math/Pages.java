package dev.earmark.internal.math;

import dev.earmark.math.Frames;
import java.util.List;

/** One long matrix that lies in a file, as pages of one length but for the last. */
public record Pages(List<FrameFile.Page> list) {
  /** Copies the list. */
  public Pages {
    list = List.copyOf(list);
  }

  public int frames() {
    return list.stream().mapToInt(FrameFile.Page::frames).sum();
  }

  public int dimensions() {
    return list.get(0).dimensions();
  }

  /** Reads some frames of some dimensions into memory. */
  public Frames load(int dimension, int dimensions, int from, int length) {
    return list.get(0).floats()
        ? Frames.ofColumns(fill(new float[dimensions][length], dimension, from, length), length)
        : Frames.ofColumns(fill(new double[dimensions][length], dimension, from, length), length);
  }

  private <C> C[] fill(C[] columns, int dimension, int from, int length) {
    int each = list.get(0).frames();
    for (int at = 0; at < length; ) {
      int frame = from + at;
      int run = Math.min(length - at, each - frame % each);
      for (int d = 0; d < columns.length; d++) {
        list.get(frame / each).read(dimension + d, frame % each, run, columns[d], at);
      }
      at += run;
    }
    return columns;
  }
}
