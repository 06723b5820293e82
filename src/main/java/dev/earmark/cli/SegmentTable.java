package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Table;
import dev.earmark.label.LabelWriter;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import java.io.IOException;

/** Segments as a table for people. */
final class SegmentTable implements LabelWriter {
  private final Table table;
  private String name = "";

  SegmentTable(Console console, Corpus corpus) throws IOException {
    int decimals = timeDecimals(corpus);
    table =
        console.table(
            TableFormat.TABLE,
            Column.text("file"),
            Column.text("tier"),
            Column.number("start", decimals),
            Column.number("end", decimals),
            Column.text("label"),
            Column.number("confidence", 3));
  }

  /** Seconds have decimals, and the frames of matrices none. */
  static int timeDecimals(Corpus corpus) {
    return CorpusOptions.hasRecordings(corpus) ? 3 : 0;
  }

  @Override
  public void begin(RecordingInfo recording) {
    name = recording.name();
  }

  @Override
  public synchronized void write(Segment segment) throws IOException {
    table.row(
        name,
        segment.tier(),
        segment.start(),
        segment.end(),
        segment.label(),
        segment.confidence());
  }

  @Override
  public void end(double duration) {}

  @Override
  public synchronized void flush() throws IOException {
    table.flush();
  }

  @Override
  public synchronized void finish() throws IOException {
    table.close();
  }
}
