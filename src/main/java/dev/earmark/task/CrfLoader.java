package dev.earmark.task;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.Framing;
import dev.earmark.feature.Input;
import dev.earmark.feature.TimedFrames;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.mix.Mixer;
import dev.earmark.internal.model.CrfFeatures;
import dev.earmark.internal.model.FrameLabels;
import dev.earmark.internal.task.Loader;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Makes the sequences that a CRF trains on: each entry, and its mixed copies. */
record CrfLoader(CrfFeatures features, List<String> labels, Truth truth, @Nullable Mixing mixing)
    implements Loader<short[]> {
  /** The conditions of a mixed copy change after this many frames. */
  private static final int SCENE_FRAMES = 1500;

  /** How to make copies of each recording. */
  record Mixing(Mixer mixer, int copies, long seed) implements Serializable {}

  /**
   * Where labels come from.
   *
   * @param byClass whether each entry has its class throughout, in place of an annotation
   * @param background the label of unlabelled time, if it is not the annotation's own
   */
  record Truth(boolean byClass, @Nullable String background) implements Serializable {
    Annotation of(Entry entry) {
      String label = entry.label();
      if (byClass && label != null) {
        return Annotation.of(List.<Segment>of()).withBackground(label);
      }
      return background == null
          ? entry.annotation()
          : entry.annotation().withBackground(background);
    }
  }

  @Override
  public List<Sequence<short[]>> apply(Entry entry, Listener listener) {
    Input input = entry.input();
    List<Sequence<short[]>> sequences = new ArrayList<>();
    try (TimedFrames stream = features.frames(input, listener)) {
      Frames frames = stream.readAll();
      Annotation annotation = truth.of(entry);
      annotation.cover(stream.timeline().duration(), listener);
      short[] targets = targets(entry, annotation, stream, frames.count());
      sequences.add(new Sequence<>(entry.id(), frames, targets));
      if (mixing != null && input.isRecording()) {
        // The seed comes from the sound, so that neither names nor order change the copies.
        var random =
            new SplittableRandom(mixing.seed + Arrays.hashCode(frames.row(targets.length / 2)));
        for (int copy = 0; copy < mixing.copies; copy++) {
          Frames mixed =
              mixed(input.recording(), stream.timeline().framing(), mixing.mixer, random);
          sequences.add(new Sequence<>(entry.id(), mixed, targets));
        }
      }
    }
    return sequences;
  }

  private short[] targets(Entry entry, Annotation annotation, TimedFrames stream, int count) {
    FrameLabels walk = new FrameLabels(annotation, labels, stream.timeline());
    short[] targets = new short[count];
    try {
      for (int t = 0; t < count; t++) {
        targets[t] = walk.at(t);
      }
    } catch (InputException unknownLabel) {
      throw unknownLabel.in(entry.name());
    }
    return targets;
  }

  /** Appends spans to some samples until there are {@code wanted} or more, or none are left. */
  static float[] extended(float[] samples, SampleBlocks spans, int wanted) {
    float[] all = samples;
    int count = samples.length;
    while (count < wanted && spans.hasNext()) {
      SampleBlock span = spans.next();
      if (count + span.count() > all.length) {
        all = Arrays.copyOf(all, 2 * count + span.count());
      }
      System.arraycopy(span.samples(), 0, all, count, span.count());
      count += span.count();
    }
    return Arrays.copyOf(all, count);
  }

  /** Scenes overlap by a window less a hop, so that their frames are the recording's. */
  private Frames mixed(Recording recording, Framing framing, Mixer mixer, SplittableRandom random) {
    int step =
        Math.max(SCENE_FRAMES, framing.rateHz() * 10 / framing.hopSamples()) * framing.hopSamples();
    int length = step + framing.windowSamples() - framing.hopSamples();
    Frames.Builder all = new Frames.Builder();
    float[] held = new float[0];
    try (SampleBlocks spans =
        recording.spans(framing.rateHz(), SampleBlocks.Cut.BLOCKS, Listener.SILENT)) {
      while (true) {
        held = extended(held, spans, length);
        if (held.length < framing.windowSamples()) {
          return all.build();
        }
        float[] scene = mixer.mix(Arrays.copyOf(held, Math.min(length, held.length)), random);
        Input input = Input.of(Recording.of(recording.name(), scene, framing.rateHz()));
        try (TimedFrames frames = features.frames(input, Listener.SILENT)) {
          all.add(frames.readAll());
        }
        held = Arrays.copyOfRange(held, Math.min(step, held.length), held.length);
      }
    }
  }
}
