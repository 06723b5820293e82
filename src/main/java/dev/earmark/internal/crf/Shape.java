package dev.earmark.internal.crf;

import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The sizes of a CRF, which fix where each weight lies in its one weight vector: first the
 * transitions as {@code [from][to]}, then each layer.
 *
 * @param hidden the units in each hidden layer; 0 for a linear CRF
 * @param context how many frames to each side a frame's scores look
 */
public record Shape(int dimensions, LabelStates states, int hidden, int context)
    implements Serializable {
  public static final int MAX_HIDDEN = 2048;
  public static final int MAX_CONTEXT = 1023;

  /** Refuses sizes past the limits. */
  public Shape {
    Limits.within("dimensions", dimensions, 1, Limits.DIMENSIONS);

    Limits.within("hidden", hidden, 0, MAX_HIDDEN);
    Limits.within("context", context, 0, MAX_CONTEXT);
    layers(dimensions, states, hidden, context);
  }

  /** A shape with one state for each label. */
  public Shape(int dimensions, int labels, int hidden, int context) {
    this(dimensions, LabelStates.single(labels), hidden, context);
  }

  public int labels() {
    return states.labels();
  }

  /**
   * An affine map of the layer below, read at {@code taps} evenly spaced frames around the current
   * one. Its weights are {@code [output][tap][input]} from {@code start}; its biases follow.
   */
  public record Layer(int inputs, int outputs, int taps, int spacing, int start) {
    /** The frames it reads to each side. */
    int reach() {
      return taps / 2 * spacing;
    }

    /** The weights of one output. */
    public int fanIn() {
      return taps * inputs;
    }

    /** The index of the first bias. */
    public int biases() {
      return start + outputs * fanIn();
    }

    /** The index after the last bias. */
    public int end() {
      return biases() + outputs;
    }
  }

  /**
   * The layers, from the frames to the scores. A linear CRF has one, over the whole context. Hidden
   * layers read three frames each, 1, 2, 4, ... apart, until the context is covered.
   */
  public List<Layer> layers() {
    return layers(dimensions, states, hidden, context);
  }

  private static List<Layer> layers(int dimensions, LabelStates states, int hidden, int context) {
    List<Layer> layers = new ArrayList<>();
    int start = states.labels() * states.labels();
    if (hidden == 0) {
      append(layers, new Layer(dimensions, states.rows(), 2 * context + 1, 1, start));
      return layers;
    }
    start = append(layers, new Layer(dimensions, hidden, context == 0 ? 1 : 3, 1, start));
    for (int covered = 1; covered < context; covered = 2 * covered + 1) {
      int spacing = Math.min(covered + 1, context - covered);
      start = append(layers, new Layer(hidden, hidden, 3, spacing, start));
    }
    append(layers, new Layer(hidden, states.rows(), 1, 1, start));
    return layers;
  }

  private static int append(List<Layer> layers, Layer layer) {
    InputException.require(
        layer.start + (layer.fanIn() + 1L) * layer.outputs <= Limits.PARAMETERS,
        "the CRF would have more than %d weights; lower `hidden` or `context`",
        Limits.PARAMETERS);
    layers.add(layer);
    return layer.end();
  }

  void requireDimensions(int given) {
    InputException.require(
        given == dimensions,
        "frames have %d dimensions, but the model takes %d; give it the features it was fitted on",
        given,
        dimensions);
  }

  /** About how many doubles' worth of memory scoring takes for each frame. */
  int width() {
    List<Layer> layers = layers();
    return states.rows()
        + (hidden == 0 ? layers.get(0).fanIn() : dimensions + hidden * layers.size());
  }

  /** The length of the weight vector. */
  public int weightCount() {
    List<Layer> layers = layers();
    return layers.get(layers.size() - 1).end();
  }
}
