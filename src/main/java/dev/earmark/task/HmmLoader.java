package dev.earmark.task;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.Input;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.hmm.HmmTrainer;
import dev.earmark.internal.hmm.LengthCheck;
import dev.earmark.internal.hmm.Transcript;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.task.Loader;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the sequences that HMMs train on: a whole entry, or each of its labelled spans.
 *
 * @param speeds the factors at which recordings are also played, for more voices
 * @param padded the share of clips that also get a copy between pauses
 */
record HmmLoader(
    @Nullable FrontEnd frontEnd,
    boolean byLabel,
    List<Double> speeds,
    double padded,
    LengthCheck lengths)
    implements Loader<Transcript> {

  /** Longer recordings have pauses of their own. */
  private static final int LONGEST_CLIP_FRAMES = 1000;

  @Override
  public Object batchKey(Transcript transcript) {
    return transcript;
  }

  @Override
  public List<Sequence<Transcript>> apply(Entry entry, Listener listener) {
    List<Sequence<Transcript>> sequences = load(entry, 1, listener);
    sequences.forEach(lengths::check);
    if (frontEnd != null && entry.input().isRecording() && sequences.size() == 1) {
      addBetweenPauses(frontEnd, entry.input().recording(), sequences);
    }
    for (double speed : entry.input().isRecording() ? speeds : List.<Double>of()) {
      for (Sequence<Transcript> copy : load(entry, speed, Listener.SILENT)) {
        if (isLongEnough(copy)) {
          sequences.add(
              new Sequence<>(copy.name() + HmmTrainer.COPY, copy.frames(), copy.target()));
        }
      }
    }
    return sequences;
  }

  private void addBetweenPauses(
      FrontEnd maker, Recording sound, List<Sequence<Transcript>> sequences) {
    Sequence<Transcript> clip = sequences.get(0);
    if (clip.target().pauses() && clip.frames().count() <= LONGEST_CLIP_FRAMES) {
      long key = clip.frames().signature() + lengths.options().seed();
      Recording copy = Pauses.around(sound.withoutPadding(), maker.rateHz(), padded, key);
      if (copy != null) {
        sequences.add(
            new Sequence<>(clip.name() + HmmTrainer.COPY, maker.read(copy), clip.target()));
      }
    }
  }

  private boolean isLongEnough(Sequence<Transcript> sequence) {
    return sequence.frames().count() >= lengths.shortest(sequence.target());
  }

  private List<Sequence<Transcript>> load(Entry entry, double speed, Listener listener) {
    Input input = speed == 1 ? entry.input() : entry.input().map(sound -> sound.atSpeed(speed));
    Entry.Reference reference = byLabel ? entry.reference() : Entry.Reference.NONE;
    boolean clip = byLabel && reference != Entry.Reference.SPANS;
    try (TimedFrames stream =
        (clip ? input.map(Recording::withoutPadding) : input).frames(frontEnd, listener)) {
      Frames frames = stream.readAll();
      if (reference == Entry.Reference.SPANS) {
        return spans(entry, frames, stream.timeline(), speed, listener);
      }
      Transcript transcript = byLabel ? transcript(entry) : Transcript.LONE;
      return new ArrayList<>(List.of(new Sequence<>(entry.name(), frames, transcript)));
    }
  }

  private static Transcript transcript(Entry entry) {
    String label = entry.label();
    if (entry.reference() == Entry.Reference.TEXT) {
      return new Transcript(entry.words(), true);
    }
    if (label == null || label.isEmpty()) {
      throw InputException.of(
          "%s: it has no label; put it in a folder named for one, or list it with a label or text",
          entry.name());
    }
    return new Transcript(List.of(label), true);
  }

  /** Spans are taken as they are drawn, and the time between them trains the silence. */
  private List<Sequence<Transcript>> spans(
      Entry entry, Frames frames, Timeline timeline, double speed, Listener listener) {
    Annotation annotation = entry.annotation();
    List<Sequence<Transcript>> sequences = new ArrayList<>();
    int skipped = 0;
    for (Segment span : annotation.cover(timeline.duration() * speed, listener)) {
      boolean silent = span.label().equals(annotation.background());
      if (span.isUnknown() || (silent && !lengths.takesSilence())) {
        continue;
      }
      int from = (int) timeline.frameAt(span.start() / speed);
      int to = (int) timeline.frameAt(span.end() / speed);
      Transcript transcript =
          silent ? Transcript.SILENCE : new Transcript(List.of(span.label()), false);
      try {
        if (to - from >= Math.max(1, lengths.shortest(transcript))) {
          sequences.add(new Sequence<>(entry.name(), frames.slice(from, to).compact(), transcript));
        } else if (!silent) {
          skipped++;
        }
      } catch (InputException unknownLabel) {
        throw unknownLabel.in(entry.name());
      }
    }
    if (skipped > 0) {
      listener.warn(
          entry.name()
              + ": left out "
              + skipped
              + " labelled spans with fewer frames than states; lower `states` to use them");
    }
    return sequences;
  }
}
