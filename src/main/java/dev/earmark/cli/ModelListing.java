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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
      matrix(model.labels(), model.labels(), List.of(description.transitionScores()));
    }
    console.println(made.costs().isEmpty() ? "" : "\nCost per iteration");
    try (Table table =
        console.table(TableFormat.TABLE, Column.count("iteration"), Column.number("cost", 6))) {
      for (int iteration = 0; iteration < made.costs().size(); iteration++) {
        table.row(iteration, made.costs().get(iteration));
      }
    }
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
    List<String> names = new ArrayList<>(List.of("start"));
    List<double[]> rows = new ArrayList<>(List.of(hmm.start()));
    numbers(hmm.states()).forEach(state -> names.add("from " + state));
    rows.addAll(List.of(hmm.transitions()));
    double[] end = hmm.end();
    if (end != null) {
      names.add("end");
      rows.add(end);
    }
    console.println("\nStart and transition probabilities");
    matrix(names, numbers(hmm.states()), rows);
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
    List<String> names = new ArrayList<>(List.of("weight"));
    List<double[]> rows = new ArrayList<>(List.of(mixture.weights()));
    for (int d = 0; d < size; d++) {
      names.add("mean " + d);
      rows.add(across(means, d));
    }
    boolean square = mixture.type().isMatrix();
    for (int d = 0; d < size; d++) {
      for (int e = square ? 0 : d; e <= d; e++) {
        names.add(e == d ? "variance " + d : "covariance " + d + "," + e);
        rows.add(across(spreads, square ? d * size + e : d));
      }
    }
    matrix(names, numbers(mixture.components()), rows);
  }

  private void matrix(List<String> rowNames, List<String> columnNames, List<double[]> rows)
      throws IOException {
    List<Column> columns = new ArrayList<>(List.of(Column.text("")));
    columnNames.forEach(name -> columns.add(Column.number(Console.printable(name), DECIMALS)));
    try (Table table = TableFormat.TABLE.open(console.out(), columns)) {
      for (int row = 0; row < rows.size(); row++) {
        List<Object> cells = new ArrayList<>(List.of(rowNames.get(row)));
        for (double value : rows.get(row)) {
          cells.add(value);
        }
        table.row(cells.toArray());
      }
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

  private static List<String> numbers(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }
}
