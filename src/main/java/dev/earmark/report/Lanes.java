package dev.earmark.report;

import dev.earmark.audio.Recording;
import dev.earmark.feature.FeatureExtractor;
import dev.earmark.feature.Input;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.internal.io.Json;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.model.Ability;
import dev.earmark.model.Model;
import dev.earmark.report.SegmentLane.Style;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** The lanes of one recording, on one time axis, and its sound. */
final class Lanes {
  private static final int PEAKS_A_COLUMN = 4;
  private static final int FEWEST_PEAKS = 1000;
  private static final int SPEECH_RATE_HZ = 16_000;
  private static final int MOST_DOUBTS = 10;

  /** A recording of up to so many samples is decoded once, and then read from memory. */
  private static final int HELD_SAMPLES = 8_000_000;

  /**
   * What all the recordings of a page have in common.
   *
   * @param marks the name of the lane of marks
   * @param findsDoubts whether the marks are the model's doubts, which the job has not looked for
   */
  record Common(
      @Nullable Model model, boolean aligned, String marks, boolean findsDoubts, Path page) {}

  private final Row row;
  private final Common common;
  private final int mostSegments;
  private final Map<String, Object> data = new ConcurrentSkipListMap<>();
  private final List<SegmentLane> lanes = new ArrayList<>();
  private final Set<String> faults = new ConcurrentSkipListSet<>();

  private Lanes(Row row, Common common, int mostSegments) {
    this.row = row;
    this.common = common;
    this.mostSegments = mostSegments;
  }

  /** Only what the job has found, and the reference. The recording itself is not decoded. */
  static Map<String, Object> listed(Row row, Common common) {
    return new Lanes(row, common, Budget.LISTED_SEGMENTS).finish();
  }

  /** All the lanes, with the sound. */
  static Map<String, Object> drawn(Row row, Common common, Budget budget) {
    Lanes lanes = new Lanes(row, common, budget.segments());
    lanes.attempt(() -> lanes.draw(budget));
    return lanes.finish();
  }

  /** Whether a model's tags are its state path, so that it has no labels of the user's. */
  static boolean tagsStates(Model model) {
    return model.can(Ability.STATES) && !model.can(Ability.CLASSIFY);
  }

  private void draw(Budget budget) {
    Input input = row.isRecording() ? held(row.entry.input()) : row.entry.input();
    int columns = budget.columnsFor(row.duration, row.isRecording());
    Model model = common.model;
    List<Runnable> passes = new ArrayList<>();
    if (model != null && model.can(Ability.STATES)) {
      addModelPasses(model, input, columns, passes);
    }
    passes.add(() -> addDoubtsAndSound(input, budget));
    if (input.isRecording()) {
      Recording recording = input.recording();
      passes.add(() -> addPictures(recording, columns));
      if (common.aligned) {
        passes.add(() -> data.put("pitch", PitchCurve.of(recording, row.duration, columns)));
      }
    } else {
      passes.add(() -> data.put("image", HeatMap.ofMatrix(input, columns)));
    }
    Parallel.forEach(passes.size(), index -> attempt(passes.get(index)));
  }

  /** The doubts come first, because the page keeps the sound of what is marked. */
  private void addDoubtsAndSound(Input input, Budget budget) {
    Model model = common.model;
    if (common.findsDoubts && model != null) {
      row.marks.addAll(model.doubts(input, MOST_DOUBTS, Listener.SILENT));
    }
    if (input.isRecording()) {
      data.put("sound", Soundtrack.copy(input.recording(), row.duration, row.marks, budget));
    }
  }

  private Input held(Input input) {
    try (SampleBlocks blocks =
        input.recording().spans(0, SampleBlocks.Cut.BLOCKS, Listener.SILENT)) {
      double count = Math.rint(row.duration * blocks.ownRateHz());
      if (count > HELD_SAMPLES) {
        return input;
      }
      FloatBuffer samples = FloatBuffer.allocate((int) count);
      blocks.forEachRemaining(
          block -> samples.put(block.samples(), 0, Math.min(block.count(), samples.remaining())));
      return Input.of(Recording.of(input.name(), samples.array(), blocks.ownRateHz()));
    }
  }

  /** The spectrogram shows the band of speech, or the model's if that is wider. */
  private void addPictures(Recording recording, int columns) {
    FeatureExtractor frontEnd = common.model == null ? null : common.model.frontEnd();
    int widestHz = Math.max(SPEECH_RATE_HZ, frontEnd == null ? 0 : frontEnd.framing().rateHz());
    int rateHz = Math.min(recording.rateHz(), widestHz);
    Waveform waveform =
        new Waveform(row.duration * rateHz, Math.max(FEWEST_PEAKS, PEAKS_A_COLUMN * columns));
    data.put("image", HeatMap.ofRecording(recording, rateHz, columns, waveform::add));
    data.put("peaks", Base64.getEncoder().encodeToString(waveform.bytes()));
  }

  /** An alignment shows its own path, and nothing that comes from free decoding. */
  private void addModelPasses(Model model, Input input, int columns, List<Runnable> passes) {
    if (common.aligned) {
      SegmentLane states = stateLane(model);
      List<String> words = row.words(model).stream().map(Segment::label).toList();
      passes.add(() -> model.alignStates(input, words, Listener.SILENT).forEach(states));
      return;
    }
    if (!segmentsAreStates()) {
      SegmentLane states = stateLane(model);
      passes.add(() -> model.tagStates(input, Listener.SILENT, states));
    }
    passes.add(
        () -> {
          Pooled values = new Pooled(1, columns);
          Timeline timeline =
              model.trace(
                  input, Listener.SILENT, block -> values.add(block, block.dimensions() - 1));
          Map<String, Object> curve = values.grid(timeline);
          curve.put(
              "values",
              Arrays.stream(values.means(0)).map(value -> Math.rint(100 * value) / 100).toArray());
          data.put("curve", curve);
        });
  }

  private boolean segmentsAreStates() {
    Model model = common.model;
    return model != null
        && tagsStates(model)
        && !row.segments.isEmpty()
        && model.labels().contains(row.segments.get(0).label());
  }

  private SegmentLane stateLane(Model model) {
    return tagsStates(model)
        ? lane("HMM states", Style.PATH, model.labels())
        : lane("HMM states", Style.TAGS, List.of());
  }

  private SegmentLane lane(String name, Style style, List<String> labels) {
    SegmentLane lane = new SegmentLane(name, style, labels, row.duration, mostSegments);
    lanes.add(lane);
    return lane;
  }

  private void addSegments() {
    if (common.model != null && segmentsAreStates()) {
      row.segments.forEach(stateLane(common.model));
      return;
    }
    Map<String, SegmentLane> tiers = new HashMap<>();
    row.segments.stream()
        .filter(segment -> !segment.label().isEmpty())
        .sorted(Segment.BY_TIME)
        .forEach(segment -> tiers.computeIfAbsent(segment.tier(), this::tierLane).accept(segment));
  }

  private SegmentLane tierLane(String tier) {
    return tier.isEmpty()
        ? lane(common.aligned ? "Words" : "Tags", Style.TAGS, List.of())
        : lane(
            tier.equals(Segment.WORDS) ? "Words" : tier.equals(Segment.PHONES) ? "Phones" : tier,
            Style.TIER,
            List.of());
  }

  private void addReference() {
    if (row.entry.hasAnnotation()) {
      Map<String, Annotation> tiers = row.entry.tiers();
      tiers.forEach(
          (name, tier) ->
              tier.cover(row.duration, Listener.SILENT)
                  .forEach(
                      tiers.size() == 1
                          ? lane("Reference", Style.TAGS, List.of())
                          : lane("Reference " + name, Style.TIER, List.of())));
    }
  }

  private Map<String, Object> finish() {
    addSegments();
    attempt(this::addReference);
    row.marks.stream().sorted(Segment.BY_TIME).forEach(lane(common.marks, Style.MARKS, List.of()));
    lanes.removeIf(lane -> lane.segments().isEmpty());
    double[] needs = lanes.stream().mapToDouble(lane -> lane.segments().size()).toArray();
    int share = (int) Math.max(1, Budget.largestShare(needs, mostSegments));
    lanes.forEach(lane -> lane.limit(share));
    data.put("lanes", lanes.stream().map(SegmentLane::data).toList());
    if (row.isRecording()) {
      attempt(() -> data.put("original", Soundtrack.original(row.entry, common.page)));
    }
    data.putAll(
        Json.object("findings", row.findings)
            .and("transcripts", row.transcripts)
            .and("faults", faults));
    return data;
  }

  /** A lane that cannot be made leaves its cause, and the others go on. */
  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (InputException fault) {
      faults.add(String.valueOf(fault.getMessage()));
    }
  }
}
