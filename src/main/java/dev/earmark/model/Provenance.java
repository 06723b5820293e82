package dev.earmark.model;

import dev.earmark.optim.Fit;
import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How a model was made. It holds no file names and no dates, so the same fit gives the same file.
 *
 * @param options the training options, by their names in a config file
 * @param costs the training cost for each frame, at the start and after each iteration: for HMMs,
 *     minus the log-likelihood
 * @param converged false if training stopped at its cap on iterations
 * @param columns the names of the columns of the matrices that it was fitted on, if they had any
 */
public record Provenance(
    Map<String, String> options,
    long sequences,
    long frames,
    List<Double> costs,
    boolean converged,
    List<String> columns)
    implements Serializable {
  /** For a model written by hand. */
  public static final Provenance NONE = new Provenance(Map.of(), 0, 0, List.of(), false);

  /** For a model whose columns have no names. */
  public Provenance(
      Map<String, String> options,
      long sequences,
      long frames,
      List<Double> costs,
      boolean converged) {
    this(options, sequences, frames, costs, converged, List.of());
  }

  /** What a model's file keeps of its fit. */
  public static Provenance of(Fit<?> fit) {
    return new Provenance(
        fit.options(), fit.sequences(), fit.frames(), fit.costs(), fit.converged());
  }

  /** The same for a model of matrices with these columns. */
  public Provenance withColumns(List<String> names) {
    return new Provenance(options, sequences, frames, costs, converged, names);
  }

  /** Copies the options, in their order, and the costs. */
  public Provenance {
    options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    costs = List.copyOf(costs);
    columns = List.copyOf(columns);
  }
}
