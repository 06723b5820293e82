package dev.earmark.report;

import dev.earmark.gmm.Mixture;
import dev.earmark.hmm.Hmm;
import dev.earmark.internal.io.Json;
import dev.earmark.model.Model;
import dev.earmark.model.ModelDescription;
import dev.earmark.model.Provenance;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The page's data on a model: a panel for each HMM, or one for a CRF, while the budget lasts. */
final class ModelPanels {
  private static final MathContext DIGITS = new MathContext(5);
  private static final int MOST_COMPONENTS = 2000;

  private final Model model;
  private final String costMeaning;
  private final List<Map<String, Object>> panels = new ArrayList<>();
  private long numbersLeft = Budget.MODEL_NUMBERS;
  private boolean complete = true;

  ModelPanels(Model model) {
    this.model = model;
    ModelDescription description = model.describe();
    costMeaning = description.costMeaning();
    description.hmms().forEach(this::add);
    if (description.transitionScores().length > 0) {
      Map<String, Object> panel = Json.object("label", "CRF");
      addTransitions(panel, model.labels(), description.transitionScores());
      panels.add(panel);
    }
  }

  /** Why training stopped, or null for a model that records none. */
  private static @Nullable String ending(Provenance made) {
    if (made.costs().isEmpty()) {
      return null;
    }
    if (!made.converged()) {
      return "Training did not converge: it stopped at its cap on iterations, and more may improve the model.";
    }
    String tolerance = made.options().get("tolerance");
    if (tolerance == null) {
      return "Training ran to the end of its schedule.";
    }
    String watched =
        made.options().getOrDefault("hold-out", "0.0").equals("0.0")
            ? "cost"
            : "error on held-out frames";
    return "Training converged: the %s had stopped falling (tolerance %s)."
        .formatted(watched, tolerance.toLowerCase(Locale.ROOT));
  }

  /** A value cut to the digits that a picture can use. */
  static double brief(double value) {
    return Double.isFinite(value) ? BigDecimal.valueOf(value).round(DIGITS).doubleValue() : value;
  }

  Map<String, Object> data() {
    Provenance made = model.provenance();
    return Json.object("panels", panels)
        .and("costs", made.costs())
        .and("costMeaning", costMeaning)
        .and("converged", made.converged())
        .and("ending", ending(made))
        .and("dimensions", made.columns());
  }

  boolean isComplete() {
    return complete;
  }

  private void add(Hmm hmm) {
    Map<String, Object> panel = Json.object("label", hmm.label()).and("probabilities", true);
    addTransitions(
        panel,
        IntStream.range(0, hmm.states()).mapToObj(Integer::toString).toList(),
        hmm.transitions());
    long components = hmm.mixtures().stream().mapToLong(Mixture::components).sum();
    if (afford(components <= MOST_COMPONENTS, components * (2L * hmm.dimensions() + 6))) {
      panel.put("mixtures", hmm.mixtures().stream().map(ModelPanels::components).toList());
    }
    panels.add(panel);
  }

  private void addTransitions(
      Map<String, Object> panel, List<String> states, double[][] transitions) {
    if (afford(states.size() <= Budget.GRID_LABELS, (long) states.size() * states.size())) {
      panel.put("states", states);
      panel.put(
          "transitions",
          Arrays.stream(transitions)
              .map(row -> Arrays.stream(row).map(ModelPanels::brief).toArray())
              .toList());
    }
  }

  private boolean afford(boolean drawable, long numbers) {
    boolean fits = drawable && numbers <= numbersLeft;
    numbersLeft -= fits ? numbers : 0;
    complete &= fits;
    return fits;
  }

  private static List<Object> components(Mixture mixture) {
    List<Object> components = new ArrayList<>();
    for (int k = 0; k < mixture.components(); k++) {
      double[] deviations = new double[mixture.dimensions()];
      for (int d = 0; d < deviations.length; d++) {
        deviations[d] = brief(Math.sqrt(mixture.variance(k, d)));
      }
      double[] mean = Arrays.stream(mixture.mean(k)).map(ModelPanels::brief).toArray();
      components.add(
          Json.object("weight", brief(mixture.weights()[k]))
              .and("mean", mean)
              .and("deviation", deviations));
    }
    return components;
  }
}
