package dev.earmark.report;

import dev.earmark.internal.Internal;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.task.FigureFormat;
import dev.earmark.label.Segment;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.ChartEncoder;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.internal.chartpart.IChart;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.HeatMapStyler;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** A figure for a paper, as PNG or SVG. */
public final class Figure {
  private static final int PNG_SCALE = 3;
  private static final Color INK = new Color(FigureFormat.INK);
  private static final int[] PALETTE = {
    0x1f8a96, 0xe0973a, 0x7466c2, 0xd35f6c, 0x5d9e52, 0x3f7cc9, 0xb56aa8, 0x9a7b4f, 0x7d9420
  };

  private final IChart chart;

  private Figure(IChart chart) {
    this.chart = chart;
  }

  /** The cost at the start and after each iteration. */
  static Figure ofCosts(List<Double> costs, String meaning) {
    XYChart chart = lines(640, 400, "Iteration", meaning);
    XYStyler style = chart.getStyler();
    style.setMarkerSize(5);
    style.setXAxisTickLabelsFormattingFunction(
        x -> x % 1 == 0 ? String.valueOf(x.longValue()) : " ");
    double[] iterations = IntStream.range(0, costs.size()).asDoubleStream().toArray();
    double[] values = costs.stream().mapToDouble(Double::doubleValue).toArray();
    XYSeries series = line(chart, "cost", iterations, values, colour(0), 2);
    series.setMarker(values.length <= 40 ? SeriesMarkers.CIRCLE : SeriesMarkers.NONE);
    series.setMarkerColor(colour(0));
    return new Figure(chart);
  }

  /** A bar for each segment, on a row for its label, below the waveform if there is one. */
  static Figure ofSegments(@Nullable Waveform waveform, double duration, List<Segment> segments) {
    Map<String, List<Segment>> byLabel =
        segments.stream()
            .collect(Collectors.groupingBy(Segment::label, TreeMap::new, Collectors.toList()));
    List<String> labels = List.copyOf(byLabel.keySet());
    XYChart chart =
        lines(900, 240 + 18 * labels.size(), waveform == null ? "Frame" : "Time (s)", "");
    XYStyler style = chart.getStyler();
    style.setPlotGridHorizontalLinesVisible(false);
    style.setXAxisMin(0.0).setXAxisMax(duration);
    style.setYAxisMin(0.5 - labels.size() - 1).setYAxisMax(waveform == null ? -0.5 : 8.0);
    style.setYAxisTicksVisible(false).setLegendVisible(true).setLegendFont(font(12));
    style.setLegendBorderColor(Color.WHITE).setLegendPosition(Styler.LegendPosition.OutsideE);
    byLabel.forEach(
        (label, own) -> {
          int row = labels.indexOf(label);
          double[] times = new double[3 * own.size()];
          double[] heights = new double[times.length];
          for (int i = 0; i < times.length; i++) {
            times[i] = i % 3 == 0 ? own.get(i / 3).start() : own.get(i / 3).end();
            heights[i] = i % 3 == 2 ? Double.NaN : -1 - row; // NaN lifts the pen.
          }
          line(chart, " " + label, times, heights, colour(row), 11);
        });
    if (waveform != null) {
      byte[] extremes = waveform.bytes();
      double[] times = new double[extremes.length];
      double[] heights = new double[times.length];
      for (int i = 0; i < times.length; i++) {
        times[i] = duration * i / times.length;
        heights[i] = 4 + 4.0 * extremes[i] / Byte.MAX_VALUE;
      }
      line(chart, "waveform", times, heights, INK, 0.6f).setShowInLegend(false);
    }
    return new Figure(chart);
  }

  /** A confusion matrix, with the reference down the side. */
  static Figure ofConfusion(ConfusionGrid confusion) {
    int size = confusion.names().size();
    int side = Math.min(1600, Math.max(400, 120 + 40 * size));
    HeatMapChart chart = new HeatMapChart(side, side, Styler.ChartTheme.XChart);
    HeatMapStyler style = chart.getStyler();
    plain(style);
    chart.setXAxisTitle("Answer (" + confusion.unit() + ")");
    chart.setYAxisTitle("Reference");
    style.setRangeColors(new Color[] {Color.WHITE, new Color(0x54bcc6)});
    style.setShowValue(size <= 40).setHeatMapValueDecimalPattern("0.#");
    style.setValueFont(font(12)).setMin(0);
    style.setPlotGridLinesVisible(false).setPlotContentSize(1);
    style.setXAxisLabelRotation(
        confusion.names().stream().anyMatch(label -> label.length() > 4) ? 45 : 0);
    style.setXAxisTickMarkSpacingHint(12).setYAxisTickMarkSpacingHint(12);
    List<Number[]> cells = new ArrayList<>();
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < size; column++) {
        cells.add(new Number[] {column, size - 1 - row, confusion.counts()[row][column]});
      }
    }
    List<String> upwards = new ArrayList<>(confusion.names());
    Collections.reverse(upwards);
    chart.addSeries("confusion", confusion.names(), upwards, cells);
    return new Figure(chart);
  }

  /** Writes the figure in the format that the file's extension names. */
  public void write(Path file) {
    try (Outputs outputs = new Outputs(List::of)) {
      write(outputs.open(outputs.claim(file, FigureFormat.KIND)));
      outputs.commit();
    }
  }

  /**
   * Writes the figure into a file that has been claimed.
   *
   * @hidden
   */
  @Internal
  public void write(AtomicFile file) {
    FigureFormat format = FigureFormat.of(file.path());
    file.fill(
        out -> {
          ByteArrayOutputStream image = new ByteArrayOutputStream();
          if (format == FigureFormat.SVG) {
            ChartEncoder.saveChart(chart, image, "svg");
          } else {
            writePng(image);
          }
          format.writeSigned(image.toByteArray(), out);
        });
  }

  /** At several pixels a point, which is enough for print. */
  private void writePng(OutputStream out) throws IOException {
    var image =
        new BufferedImage(
            PNG_SCALE * chart.getWidth(),
            PNG_SCALE * chart.getHeight(),
            BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = image.createGraphics();
    pen.scale(PNG_SCALE, PNG_SCALE);
    chart.paint(pen, chart.getWidth(), chart.getHeight());
    pen.dispose();
    ImageIO.write(image, "png", out);
  }

  private static XYChart lines(int width, int height, String across, String up) {
    XYChart chart = new XYChart(width, height);
    plain(chart.getStyler());
    chart.setXAxisTitle(across);
    chart.setYAxisTitle(up);
    chart.getStyler().setPlotContentSize(0.97);
    return chart;
  }

  private static XYSeries line(
      XYChart chart, String name, double[] xs, double[] ys, Color colour, float width) {
    XYSeries series = chart.addSeries(name, xs, ys);
    series.setMarker(SeriesMarkers.NONE).setLineColor(colour);
    series.setLineStyle(new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL));
    return series;
  }

  private static void plain(AxesChartStyler style) {
    style.setChartBackgroundColor(Color.WHITE).setChartFontColor(INK).setChartPadding(12);
    style.setLegendVisible(false).setPlotBorderVisible(false);
    style.setAxisTitleFont(font(13)).setAxisTickLabelsFont(font(12)).setLocale(Locale.ROOT);
    style.setPlotGridLinesColor(new Color(0xe3e2dc)).setPlotGridLinesStroke(new BasicStroke(1));
    style.setAxisTicksLineVisible(false).setAxisTicksMarksVisible(false);
  }

  private static Font font(int points) {
    return new Font(Font.SANS_SERIF, Font.PLAIN, points);
  }

  private static Color colour(int index) {
    return new Color(PALETTE[index % PALETTE.length]);
  }
}
