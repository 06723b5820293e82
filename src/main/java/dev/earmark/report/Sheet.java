package dev.earmark.report;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table of recordings. It finds the outliers, and puts them first when not all rows fit. */
final class Sheet {
  /** A column of numbers with so many decimals, or of text if that is null. */
  record Heading(String name, @Nullable Integer decimals) {}

  /**
   * One recording.
   *
   * @param duration in seconds, or for a matrix in frames
   * @param cells one for each heading; the last is the number in which outliers are sought
   * @param mistaken whether its answer differs from its reference
   */
  record Row(Entry entry, double duration, List<Object> cells, boolean mistaken) {
    double measure() {
      return ((Number) cells.get(cells.size() - 1)).doubleValue();
    }
  }

  private final Survey survey;
  private final List<Row> rows;
  private final Spread spread;

  /** The indices of the rows, those most worth a look first. */
  private final List<Integer> ranking;

  Sheet(Survey survey, List<Row> rows) {
    this.survey = survey;
    this.rows = rows;
    this.spread =
        Spread.of(rows.stream().mapToDouble(Row::measure).toArray(), survey.leastDeviation());
    // Unremarkable rows rank in bit-reversed order, so any number of them is an even sample.
    Comparator<Integer> order =
        Comparator.<Integer>comparingDouble(index -> -interest(rows.get(index)))
            .thenComparingLong(index -> Integer.toUnsignedLong(Integer.reverse(index)));
    this.ranking = IntStream.range(0, rows.size()).boxed().sorted(order).toList();
  }

  List<Row> rows() {
    return rows;
  }

  /** The indices of the rows that get lanes, in input order. */
  List<Integer> drawn() {
    return best(Budget.DRAWN_RECORDINGS);
  }

  long outliers() {
    return rows.stream().filter(this::isOutlier).count();
  }

  /** The table for the page. A row that is drawn names its view by its own index. */
  Map<String, Object> data() {
    List<Heading> headings = survey.headings();
    List<Integer> drawn = drawn();
    List<Object> listed = new ArrayList<>();
    for (int index : best(Budget.TABLE_ROWS)) {
      Row row = rows.get(index);
      Integer view = drawn.contains(index) ? index : null;
      listed.add(Json.object("cells", row.cells(), "flag", flag(row), "view", view));
    }
    Map<String, Object> data = Json.object("rows", listed, "median", spread.median());
    data.put("measure", headings.size() - 1);
    data.put(
        "columns",
        headings.stream()
            .map(h -> Json.object("name", h.name(), "decimals", h.decimals()))
            .toList());
    data.put(
        "hint",
        survey.meaning()
            + " The dot places the last column among all recordings; an outlier lies over "
            + Spread.OUTLYING
            + " robust deviations from the median. Click a heading to sort, and a row to open it.");
    return data;
  }

  private List<Integer> best(int count) {
    return ranking.stream().limit(count).sorted().toList();
  }

  private boolean isOutlier(Row row) {
    return Math.abs(spread.score(row.measure())) > Spread.OUTLYING;
  }

  private double interest(Row row) {
    double distance = isOutlier(row) ? Math.abs(spread.score(row.measure())) : 0;
    return row.mistaken() ? Double.MAX_VALUE : distance;
  }

  private @Nullable String flag(Row row) {
    if (row.mistaken()) {
      return "wrong";
    }
    double score = spread.score(row.measure());
    String distance = Double.isFinite(score) ? String.format(Locale.ROOT, " %+.1f", score) : "";
    return isOutlier(row) ? "outlier" + distance : null;
  }
}
