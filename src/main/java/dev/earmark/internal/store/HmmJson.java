package dev.earmark.internal.store;

import dev.earmark.feature.FrontEnd;
import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Mixture;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.gmm.Probabilities;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.math.Limits;
import dev.earmark.internal.screen.ReferenceJson;
import dev.earmark.math.InputException;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Provenance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The fields of a model file of the kind "hmm". */
final class HmmJson {
  private HmmJson() {}

  static Map<String, Object> write(HmmModel model) {
    FrontEnd frontEnd = model.frontEnd();
    Hmm silence = model.hmms().silence();
    return Json.object("kind", "hmm")
        .and("front-end", frontEnd == null ? null : frontEnd.options().values())
        .and("confidence-scale", model.confidenceScale() == 1 ? null : model.confidenceScale())
        .and("switch-cost", model.hmms().switchCost() == 0 ? null : model.hmms().switchCost())
        .and("hmms", model.hmms().hmms().stream().map(HmmJson::write).toList())
        .and("silence", silence == null ? null : write(silence))
        .and("reference", ReferenceJson.write(model.reference()));
  }

  private static Map<String, Object> write(Hmm hmm) {
    List<Mixture> states = hmm.mixtures();
    return Json.object("label", hmm.label().isEmpty() ? null : hmm.label())
        .and("start", hmm.start())
        .and("transitions", hmm.transitions())
        .and("end", hmm.end())
        .and("exits", hmm.exits())
        .and("weights", states.stream().map(Mixture::weights).toList())
        .and(
            "means",
            states.stream().map(state -> components(state).mapToObj(state::mean).toList()).toList())
        .and("covariance", states.get(0).type())
        .and("covariances", states.stream().map(HmmJson::covariances).toList());
  }

  private static IntStream components(Mixture state) {
    return IntStream.range(0, state.components());
  }

  private static Object covariances(Mixture state) {
    return switch (state.type()) {
      case DIAGONAL -> components(state).mapToObj(state::covariance).toList();
      case FULL -> components(state).mapToObj(k -> rows(state, k)).toList();
      case SPHERICAL -> components(state).mapToDouble(k -> state.variance(k, 0)).toArray();
      case TIED -> rows(state, 0);
    };
  }

  private static double[][] rows(Mixture state, int component) {
    double[] flat = state.covariance(component);
    double[][] rows = new double[state.dimensions()][];
    Arrays.setAll(rows, d -> Arrays.copyOfRange(flat, d * rows.length, (d + 1) * rows.length));
    return rows;
  }

  static HmmModel read(Json json, Provenance provenance) {
    json.allowOnly(
        "format",
        "kind",
        "front-end",
        "confidence-scale",
        "switch-cost",
        "hmms",
        "silence",
        "reference",
        "provenance");
    List<Hmm> hmms = new ArrayList<>();
    for (Json hmm : json.get("hmms").asList()) {
      hmms.add(hmm(hmm));
    }
    if (hmms.isEmpty()) {
      throw json.get("hmms").fault("is empty; give at least one HMM");
    }
    FrontEnd frontEnd = json.has("front-end") ? FrontEndJson.read(json.get("front-end")) : null;
    Hmm silence = json.has("silence") ? hmm(json.get("silence")) : null;
    HmmSet set = new HmmSet(hmms, silence, json.get("switch-cost", 0).asDouble());
    HmmModel model =
        HmmModel.of(frontEnd, set, json.get("confidence-scale", 1).asDouble(), provenance);
    if (!json.has("reference")) {
      return model;
    }
    if (!model.hmms().isLone()) {
      throw json.get("reference").fault("is only for a lone HMM; take it out");
    }
    return model.withReference(ReferenceJson.read(json.get("reference")));
  }

  private static Hmm hmm(Json json) {
    json.allowOnly(
        "label",
        "start",
        "transitions",
        "end",
        "exits",
        "weights",
        "means",
        "covariance",
        "covariances");
    double[] start = json.get("start").asDoubles();
    if (start.length < 1 || start.length > Limits.STATES) {
      throw json.get("start").fault("must have from 1 to %d states", Limits.STATES);
    }
    Covariance type = json.get("covariance").asEnum(Covariance.class);
    List<Json> weights = json.get("weights").asList(start.length);
    List<Json> means = json.get("means").asList(start.length);
    List<Json> covariances = json.get("covariances").asList(start.length);
    List<Mixture> states = new ArrayList<>();
    for (int state = 0; state < start.length; state++) {
      states.add(mixture(type, weights.get(state), means.get(state), covariances.get(state)));
    }
    String label = json.get("label", "").asString();
    double[][] transitions = json.get("transitions").asMatrix(start.length, start.length);
    double[] end = json.has("end") ? json.get("end").asDoubles(start.length) : null;
    double[] exits = json.has("exits") ? json.get("exits").asDoubles(start.length) : null;
    try {
      return new Hmm(label, start, transitions, end, states).withExits(exits);
    } catch (InputException fault) {
      throw json.invalid(fault);
    }
  }

  private static Mixture mixture(Covariance type, Json weights, Json means, Json covariances) {
    double[] shares = weights.asDoubles();
    int components = shares.length;
    try {
      Probabilities.check(
          "it", shares, Limits.within("components", components, 1, Limits.COMPONENTS));
    } catch (InputException fault) {
      throw weights.invalid(fault);
    }
    int size = means.asList(components).get(0).asDoubles().length;
    double[][] centres = means.asMatrix(components, size);
    double[][] spreads = new double[components][];
    List<Json> entries = covariances.asList(type == Covariance.TIED ? size : components);
    for (int k = 0; k < components; k++) {
      spreads[k] =
          switch (type) {
            case DIAGONAL -> entries.get(k).asDoubles(size);
            case FULL -> flat(entries.get(k), size);
            case SPHERICAL -> DoubleStream.generate(entries.get(k)::asDouble).limit(size).toArray();
            case TIED -> k == 0 ? flat(covariances, size) : spreads[0];
          };
    }
    try {
      return new Mixture(type, shares, centres, spreads);
    } catch (InputException fault) {
      String cause = String.valueOf(fault.getMessage());
      throw (cause.startsWith("covariances") ? covariances : means).invalid(fault);
    }
  }

  private static double[] flat(Json matrix, int size) {
    return Arrays.stream(matrix.asMatrix(size, size)).flatMapToDouble(Arrays::stream).toArray();
  }
}
