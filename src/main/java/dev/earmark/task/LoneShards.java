package dev.earmark.task;

import dev.earmark.corpus.Entry;
import dev.earmark.feature.TimedFrames;
import dev.earmark.internal.hmm.Transcript;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.model.Decoding;
import dev.earmark.internal.model.Examination;
import dev.earmark.internal.screen.Candidates;
import dev.earmark.internal.screen.Reference;
import dev.earmark.internal.screen.SoundTap;
import dev.earmark.internal.task.Loader;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Score;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sequences that a lone HMM trains on. Each keeps what was measured as its entry was decoded,
 * so that the fitted model can screen and score the entries without reading them again.
 */
final class LoneShards implements Shards<Batch<Transcript>> {
  /** A sequence's entry. A copy at another speed has no decoding, and is only trained on. */
  private record Origin(String id, @Nullable Decoding decoding) implements Serializable {}

  private record Decoder(HmmLoader plain) implements Loader<Origin> {
    @Override
    public List<Sequence<Origin>> apply(Entry entry, Listener listener) {
      List<Sequence<Origin>> sequences = new ArrayList<>();
      SoundTap tap = new SoundTap();
      try (TimedFrames stream = tap.frames(entry.input(), plain.frontEnd(), listener)) {
        Frames frames = stream.readAll();
        plain.lengths().check(new Sequence<>(entry.name(), frames, Transcript.LONE));
        var decoding = new Decoding(stream.timeline(), tap.excerptFrames(), tap.finish());
        sequences.add(new Sequence<>(entry.name(), frames, new Origin(entry.id(), decoding)));
      }
      if (!plain.speeds().isEmpty()) {
        plain.apply(entry, Listener.SILENT).stream()
            .skip(1)
            .forEach(
                copy ->
                    sequences.add(
                        new Sequence<>(copy.name(), copy.frames(), new Origin(entry.id(), null))));
      }
      return sequences;
    }
  }

  private final Shards<Batch<Origin>> shards;

  /** Loads what {@code loader} would. */
  LoneShards(
      Engine engine, List<Entry> entries, HmmLoader loader, boolean skipBad, Listener listener) {
    shards = engine.load(entries, new Decoder(loader), skipBad, listener);
  }

  @Override
  public int count() {
    return shards.count();
  }

  @Override
  public Batch<Transcript> get(int index) {
    return forTraining(shards.get(index));
  }

  @Override
  public <R> R fold(Step<Batch<Transcript>, R> step, Merge<R> merge) {
    return shards.fold(batch -> step.apply(forTraining(batch)), merge);
  }

  private static Batch<Transcript> forTraining(Batch<Origin> batch) {
    List<Sequence<Transcript>> sequences = new ArrayList<>();
    for (Sequence<Origin> sequence : batch.sequences()) {
      sequences.add(new Sequence<>(sequence.name(), sequence.frames(), Transcript.LONE));
    }
    return new Batch<>(batch.frames(), sequences);
  }

  /** What the entries are like under a model that was fitted to them. */
  Reference reference(HmmModel model) {
    return Reference.of(
        shards.fold(
            batch ->
                examine(model, batch).values().stream()
                    .map(found -> Candidates.of(found.profile()))
                    .reduce(Candidates.NONE, Candidates::plus),
            Candidates::plus));
  }

  /** The score of each entry that was loaded, by its id. */
  Map<String, Score> scores(HmmModel model) {
    return shards.<Map<String, Score>>fold(
        batch -> {
          Map<String, Score> scores = new HashMap<>();
          examine(model, batch)
              .forEach((id, found) -> scores.put(id, found.against(model.reference())));
          return scores;
        },
        (earlier, later) -> {
          earlier.putAll(later);
          return earlier;
        });
  }

  private static Map<String, Examination> examine(HmmModel model, Batch<Origin> batch) {
    Map<String, Examination> found = new LinkedHashMap<>();
    for (Sequence<Origin> sequence : batch.sequences()) {
      Decoding decoding = sequence.target().decoding;
      if (decoding != null) {
        found.put(sequence.target().id, model.examine(sequence.frames(), decoding));
      }
    }
    return found;
  }

  @Override
  public void close() {
    shards.close();
  }
}
