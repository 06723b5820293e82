package dev.earmark.internal.store;

import dev.earmark.internal.crf.Crf;
import dev.earmark.internal.crf.LabelStates;
import dev.earmark.internal.crf.Scaling;
import dev.earmark.internal.crf.Shape;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** The part of a model file that holds a CRF. */
final class CrfJson {

  private CrfJson() {}

  static Map<String, Object> write(Crf crf) {
    List<String> labels = crf.labels();
    double[][] transitions = crf.transitions();
    List<List<String>> forbidden = new ArrayList<>();
    for (int from = 0; from < labels.size(); from++) {
      for (int to = 0; to < labels.size(); to++) {
        if (transitions[from][to] == Double.NEGATIVE_INFINITY) {
          forbidden.add(List.of(labels.get(from), labels.get(to)));
          transitions[from][to] = 0;
        }
      }
    }
    double[] weights = crf.weights();
    Shape shape = crf.shape();
    Scaling scaling = crf.scaling();
    return Json.object("labels", labels)
        .and("hidden", shape.hidden())
        .and("context", shape.context())
        .and("means", scaling.means())
        .and("gains", scaling.gains())
        .and("edge-frames", shape.states().areSingle() ? null : shape.states().edgeFrames())
        .and("limit", Double.isFinite(scaling.limit()) ? scaling.limit() : null)
        .and("transitions", transitions)
        .and("forbidden", forbidden)
        .and("layers", shape.layers().stream().map(layer -> write(layer, weights)).toList());
  }

  private static Map<String, Object> write(Shape.Layer layer, double[] weights) {
    double[][] rows = new double[layer.outputs()][];
    for (int output = 0; output < rows.length; output++) {
      int start = layer.start() + output * layer.fanIn();
      rows[output] = Arrays.copyOfRange(weights, start, start + layer.fanIn());
    }
    return Json.object("weights", rows)
        .and("biases", Arrays.copyOfRange(weights, layer.biases(), layer.end()));
  }

  static Crf read(Json json) {
    json.allowOnly(
        "labels",
        "hidden",
        "context",
        "edge-frames",
        "means",
        "gains",
        "limit",
        "transitions",
        "forbidden",
        "layers");
    List<String> labels = json.get("labels").asStrings();
    if (labels.size() < 2 || new HashSet<>(labels).size() < labels.size()) {
      throw json.get("labels").fault("must hold two or more different labels");
    }
    double[] means = json.get("means").asDoubles();
    int[] edgeFrames =
        json.has("edge-frames")
            ? json.get("edge-frames").asList(labels.size()).stream().mapToInt(Json::asInt).toArray()
            : new int[labels.size()];
    Shape shape;
    try {
      int context = json.get("context").asInt();
      shape =
          new Shape(means.length, new LabelStates(edgeFrames), json.get("hidden").asInt(), context);
    } catch (InputException fault) {
      throw json.invalid(fault);
    }
    double[] weights = new double[shape.weightCount()];
    place(json.get("transitions"), labels.size(), labels.size(), weights, 0);
    for (Json pair : json.get("forbidden", List.of()).asList()) {
      List<Json> ends = pair.asList(2);
      int from = index(ends.get(0), labels);
      weights[from * labels.size() + index(ends.get(1), labels)] = Double.NEGATIVE_INFINITY;
    }
    List<Shape.Layer> layers = shape.layers();
    List<Json> given = json.get("layers").asList(layers.size());
    for (int l = 0; l < layers.size(); l++) {
      Shape.Layer layer = layers.get(l);
      Json own = given.get(l).allowOnly("weights", "biases");
      place(own.get("weights"), layer.outputs(), layer.fanIn(), weights, layer.start());
      place(own.get("biases"), layer.outputs(), weights, layer.biases());
    }
    double limit = json.has("limit") ? json.get("limit").asDouble() : Double.POSITIVE_INFINITY;
    if (!(limit > 0)) {
      throw json.get("limit").fault("must be above 0");
    }
    double[] gains = json.get("gains").asDoubles(means.length);
    return new Crf(labels, shape, new Scaling(means, gains, limit), weights);
  }

  private static int index(Json label, List<String> labels) {
    int index = labels.indexOf(label.asString());
    if (index < 0) {
      throw label.fault("is not a label; %s", Suggestions.remedy(label.asString(), labels));
    }
    return index;
  }

  private static void place(Json matrix, int rows, int columns, double[] weights, int at) {
    List<Json> given = matrix.asList(rows);
    for (int row = 0; row < rows; row++) {
      place(given.get(row), columns, weights, at + row * columns);
    }
  }

  private static void place(Json row, int length, double[] weights, int at) {
    double[] values = row.asDoubles(length);
    for (double value : values) {
      if (!(Math.abs(value) <= Crf.LARGEST_WEIGHT)) {
        throw row.fault("holds %s, but a weight must be within 1e6 of 0", value);
      }
    }
    System.arraycopy(values, 0, weights, at, length);
  }
}
