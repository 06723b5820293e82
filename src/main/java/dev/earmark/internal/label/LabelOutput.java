package dev.earmark.internal.label;

import dev.earmark.internal.io.AtomicFile;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelWriter;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Passes segments to a {@link WritableSyntax}, at once or when their recording has ended. */
public final class LabelOutput implements LabelWriter {
  private final LabelFormat format;
  private final WritableSyntax syntax;
  private final Writer out;
  private final @Nullable Path path;
  private final @Nullable AtomicFile file;
  private final Set<String> ids = new HashSet<>();
  private final Map<String, List<Segment>> waiting = new LinkedHashMap<>();

  /** The openings and closings of recordings since the last row. They wait, as the header does. */
  private final StringBuilder pending = new StringBuilder();

  private @Nullable RecordingInfo recording;
  private boolean tiered;
  private boolean started;
  private boolean finished;
  private long rows;

  /** Writes to a stream, which is left open. The path is that of the file it will become. */
  public LabelOutput(LabelFormat format, Writer out, @Nullable Path path) {
    this(format, out, path, null);
  }

  /** Writes into a file, which {@link #finish} commits. */
  public LabelOutput(LabelFormat format, AtomicFile file) {
    this(format, file.writer(), file.path(), file);
  }

  private LabelOutput(
      LabelFormat format, Writer out, @Nullable Path path, @Nullable AtomicFile file) {
    this.format = format;
    this.syntax = WritableSyntax.of(format);
    this.out = out;
    this.path = path;
    this.file = file;
  }

  @Override
  public synchronized void begin(String name) throws IOException {
    RecordingInfo named = RecordingInfo.of(name);
    begin(ids.contains(named.id()) ? named.withId(name) : named);
  }

  @Override
  public synchronized void begin(RecordingInfo next) throws IOException {
    if (finished) {
      return;
    }
    InputException.require(
        ids.isEmpty() || format.holdsMany(),
        "a .%s file holds one recording; make `output` a folder, or choose rttm, mlf or csv",
        format.extension());
    end(0);
    ids.add(next.id());
    recording = next;
    for (String tier : next.tiers()) {
      waitingIn(tier);
    }
    pending.append(syntax.opening(next));
  }

  @Override
  public synchronized void write(Segment segment) throws IOException {
    if (finished) {
      return;
    }
    RecordingInfo current = Objects.requireNonNull(recording, "begin a recording first");
    boolean aligned = !segment.tier().isEmpty();
    // An alignment's pauses have no label, and "silence" may be one of its words.
    boolean pause =
        aligned
            ? segment.label().isEmpty() || segment.label().equals(current.background())
            : current.isBackground(segment);
    if (pause && (aligned || !syntax.writesBackground())) {
      return;
    }
    if (aligned || syntax.waitsForTheEnd()) {
      waitingIn(segment.tier()).add(segment);
    } else {
      row(current, segment);
    }
  }

  private List<Segment> waitingIn(String tier) {
    tiered |= !started && !tier.isEmpty();
    return waiting.computeIfAbsent(tier, unused -> new ArrayList<>());
  }

  @Override
  public synchronized void end(double duration) throws IOException {
    RecordingInfo current = recording;
    if (current == null) {
      return;
    }
    recording = null;
    double end = duration;
    List<Segment> kept = new ArrayList<>();
    for (Map.Entry<String, List<Segment>> tier : waiting.entrySet()) {
      tier.getValue().sort(Segment.BY_TIME);
      for (Segment segment : tier.getValue()) {
        end = Math.max(end, segment.end());
      }
      if (format.holdsTiers() || !TierNames.kindOf(tier.getKey()).equals(Segment.PHONES)) {
        kept.addAll(tier.getValue());
      }
    }
    if (!format.holdsTiers()) {
      kept = kept.isEmpty() ? waiting.values().stream().flatMap(List::stream).toList() : kept;
      kept = syntax.arrange(kept.stream().sorted(Segment.BY_TIME).toList());
    }
    for (Segment segment : syntax.waitsForTheEnd() ? List.<Segment>of() : kept) {
      row(current, segment);
    }
    pending.append(syntax.closing(new WritableSyntax.Whole(current, waiting, end, path)));
    waiting.clear();
  }

  private void row(RecordingInfo current, Segment segment) throws IOException {
    rows++;
    emit(syntax.row(current, segment, rows, tiered));
  }

  /** The header waits for the first row, which shows whether there are tiers. */
  private void emit(String text) throws IOException {
    if (!started) {
      started = true;
      out.write(syntax.header(tiered));
    }
    out.append(pending).append(text);
    pending.setLength(0);
  }

  @Override
  public synchronized void finish() throws IOException {
    if (finished) {
      return;
    }
    if (ids.isEmpty() && syntax.waitsForTheEnd()) {
      begin("");
    }
    finished = true;
    end(0);
    emit(syntax.footer());
    out.flush();
    if (file != null) {
      try (file) {
        file.commit();
      }
    }
  }

  @Override
  public synchronized void flush() throws IOException {
    out.flush();
  }
}
