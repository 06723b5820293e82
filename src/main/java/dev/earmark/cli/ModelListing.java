package dev.earmark.cli;

import dev.earmark.gmm.Mixture;
import dev.earmark.hmm.Hmm;
import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.Table;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.model.Model;
import dev.earmark.model.ModelDescription;
import dev.earmark.model.Provenance;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints a model: for people, or as a row for each value in its file. */
record ModelListing(Console console) {
  private static final int DECIMALS = 4;

  void print(Model model) throws IOException {
    ModelDescription description = model.describe();
    Object frontEnd = ModelFiles.toJson(model).get("front-end");
    field("kind", description.kind());
    field("labels", String.join(", ", model.labels()));
    field(
        "front end",
        frontEnd != null
            ? words(frontEnd)
            : model.frontEnd() == null
                ? "none; it reads frame matrices"
                : "its own, with no settings");
    Provenance made = model.provenance();
    if (!made.equals(Provenance.NONE)) {
      field("trained on", made.sequences() + " sequences, " + made.frames() + " frames");
      field("options", words(made.options()));
      field("stopped", made.converged() ? "converged" : "at the iteration cap");
    }
    field("shape", words(description.facts()));
    for (Hmm hmm : description.hmms()) {
      print(hmm);
    }
    if (description.transitionScores().length > 0) {
      field("weights", "--format json or csv prints them all");
      console.println("\nTransition scores, from the row's label to the column's");
      TableBuilder table = new TableBuilder();
      for (int from = 0; from < model.labels().size(); from++) {
        addRow(
            table,
            model.labels().get(from),
            description.transitionScores()[from],
            model.labels()::get);
      }
      table.print(console, TableFormat.TABLE);
    }
    console.println(made.costs().isEmpty() ? "" : "\nCost per iteration");
    TableBuilder costs = new TableBuilder();
    for (int iteration = 0; iteration < made.costs().size(); iteration++) {
      costs.row().count("iteration", iteration).number("cost", 6, made.costs().get(iteration));
    }
    costs.print(console, TableFormat.TABLE);
  }

  /** A row for each value, named by its path, as in {@code hmms[0].means[1][2][0]}. */
  void printFields(Model model) throws IOException {
    try (Table table = console.table(TableFormat.CSV, Column.text("field"), Column.text("value"))) {
      flatten("", ModelFiles.toJson(model), table);
    }
  }

  private static void flatten(String path, @Nullable Object value, Table table) throws IOException {
    if (value instanceof Map<?, ?> fields) {
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        flatten((path.isEmpty() ? "" : path + ".") + field.getKey(), field.getValue(), table);
      }
    } else if (value instanceof List<?> elements) {
      flatten(path, elements.toArray(), table);
    } else if (value != null && value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        flatten(path + "[" + i + "]", Array.get(value, i), table);
      }
    } else {
      table.row(path, value instanceof Enum<?> constant ? Suggestions.spelling(constant) : value);
    }
  }

  private void print(Hmm hmm) throws IOException {
    Mixture first = hmm.mixtures().get(0);
    console.println(
        ("\n" + Console.printable("HMM " + hmm.label()).strip() + ": ")
            + (hmm.states() + " states, " + first.components() + " components, ")
            + (hmm.dimensions()
                + " dimensions, "
                + Suggestions.spelling(first.type())
                + " covariances"));
    TableBuilder table = new TableBuilder();
    addRow(table, "start", hmm.start(), String::valueOf);
    double[][] transitions = hmm.transitions();
    for (int state = 0; state < hmm.states(); state++) {
      addRow(table, "from " + state, transitions[state], String::valueOf);
    }
    double[] end = hmm.end();
    if (end != null) {
      addRow(table, "end", end, String::valueOf);
    }
    console.println("\nStart and transition probabilities");
    table.print(console, TableFormat.TABLE);
    for (int state = 0; state < hmm.states(); state++) {
      console.println("\nState " + state + ", with a column for each component");
      print(hmm.mixtures().get(state));
    }
  }

  /** Of a covariance matrix, which is symmetric, the lower triangle. */
  private void print(Mixture mixture) throws IOException {
    int size = mixture.dimensions();
    List<double[]> means =
        IntStream.range(0, mixture.components()).mapToObj(mixture::mean).toList();
    List<double[]> spreads =
        IntStream.range(0, mixture.components()).mapToObj(mixture::covariance).toList();
    TableBuilder table = new TableBuilder();
    addRow(table, "weight", mixture.weights(), String::valueOf);
    for (int d = 0; d < size; d++) {
      addRow(table, "mean " + d, across(means, d), String::valueOf);
    }
    boolean square = mixture.type().isMatrix();
    for (int d = 0; d < size; d++) {
      for (int e = square ? 0 : d; e <= d; e++) {
        String name = e == d ? "variance " + d : "covariance " + d + "," + e;
        addRow(table, name, across(spreads, square ? d * size + e : d), String::valueOf);
      }
    }
    table.print(console, TableFormat.TABLE);
  }

  private static void addRow(
      TableBuilder table, String name, double[] values, IntFunction<String> headings) {
    table.row().text("", name);
    for (int column = 0; column < values.length; column++) {
      table.number(headings.apply(column), DECIMALS, values[column]);
    }
  }

  private void field(String name, String value) throws IOException {
    console.println(name + " ".repeat(14 - name.length()) + Console.printable(value));
  }

  /** A map as "key value, key value". */
  private static String words(Object fields) {
    return Json.text(fields).replaceAll("^\\{|}$|[\":]", "");
  }

  private static double[] across(List<double[]> components, int index) {
    return components.stream().mapToDouble(values -> values[index]).toArray();
  }
}
