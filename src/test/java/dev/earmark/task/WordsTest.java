package dev.earmark.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.Input;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.model.Classification;
import dev.earmark.model.HmmModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Word models on the synthetic samples, with two voices held out. */
class WordsTest {
  private static final int RATE = 16_000;
  private static final HmmOptions OPTIONS = HmmOptions.defaults();
  private static final List<Entry> ALL = Corpus.of(Path.of("audio/words")).entries();
  private static final List<Entry> TEST =
      ALL.stream().filter(clip -> clip.name().endsWith("2.wav")).toList();
  private static final List<Entry> TRAIN =
      ALL.stream().filter(clip -> !TEST.contains(clip)).toList();
  private static final HmmModel MODEL = Earmark.fitByLabel(Corpus.of(TRAIN), OPTIONS);

  private record Take(Recording recording, List<Segment> words) {
    List<String> labels() {
      return words.stream().map(Segment::label).toList();
    }
  }

  /** Clips end to end, with a pause of zeros before about every other one. */
  private static Take join(List<Entry> clips, int count, Random random) {
    float[] joined = new float[count * 2 * RATE];
    List<Segment> words = new ArrayList<>();
    int at = 0;
    while (words.size() < count) {
      Entry clip = clips.get(random.nextInt(clips.size()));
      float[] samples = spoken(clip);
      at += random.nextBoolean() ? RATE / 3 : 0;
      System.arraycopy(samples, 0, joined, at, samples.length);
      words.add(
          new Segment((double) at / RATE, (double) (at + samples.length) / RATE, clip.label()));
      at += samples.length;
    }
    return new Take(Recording.of(Arrays.copyOf(joined, at), RATE), words);
  }

  /** A clip without the quiet at its ends. */
  private static float[] spoken(Entry clip) {
    float[] samples = clip.input().recording().samples(RATE);
    int first = 0;
    int end = samples.length;
    while (Math.abs(samples[first]) < 0.01) {
      first++;
    }
    while (Math.abs(samples[end - 1]) < 0.01) {
      end--;
    }
    return Arrays.copyOfRange(samples, first, end);
  }

  private static List<Segment> words(List<Segment> segments) {
    return segments.stream().filter(segment -> !segment.label().equals("silence")).toList();
  }

  private static void assertNamesEveryTestClip(HmmModel model) {
    assertThat(TEST.stream().map(clip -> model.classify(clip.input().recording()).label()))
        .isEqualTo(TEST.stream().map(Entry::label).toList());
  }

  @Test
  void unseenVoicesAreNamedAndPaddingChangesNothing() {
    assertNamesEveryTestClip(MODEL);
    float[] samples = TEST.get(0).input().recording().samples(RATE);
    float[] padded = new float[samples.length + 3 * RATE];
    System.arraycopy(samples, 0, padded, RATE + 7, samples.length);
    Classification plain = MODEL.classify(Recording.of(samples, RATE));
    assertThat(MODEL.classify(Recording.of(padded, RATE))).isEqualTo(plain);
    assertThat(plain.ranked().stream().mapToDouble(Classification.Guess::confidence).sum())
        .isCloseTo(1, within(1e-12));
  }

  @Test
  void theOrderOfTheClipsDoesNotMatter() {
    List<Entry> shuffled = new ArrayList<>(TRAIN);
    Collections.shuffle(shuffled, new Random(1));
    Recording clip = TEST.get(0).input().recording();
    assertThat(Earmark.fitByLabel(Corpus.of(shuffled), OPTIONS).logLikelihood(clip))
        .isCloseTo(MODEL.logLikelihood(clip), within(1e-6));
  }

  @Test
  void longerWordsGetMoreStatesUnlessTheNumberIsGiven() {
    Map<String, Integer> states =
        MODEL.hmms().hmms().stream().collect(Collectors.toMap(Hmm::label, Hmm::states));
    assertThat(states.get("stop")).isGreaterThan(states.get("up"));
    HmmModel given = Earmark.fitByLabel(Corpus.of(TEST), OPTIONS.withStates(5).withIterations(1));
    assertThat(given.hmms().hmms()).allMatch(hmm -> hmm.states() == 5);
  }

  @Test
  void anExitIsTheShareOfAStatesFramesThatEndAWord() {
    Random random = new Random(1);
    List<Entry> clips = new ArrayList<>();
    for (int frames : new int[] {10, 20, 30}) {
      Frames noise = Frames.ofColumns(new double[][] {random.doubles(frames).toArray()}, frames);
      clips.add(Entry.of(noise).withLabel("word"));
    }
    HmmModel model = Earmark.fitByLabel(Corpus.of(clips), OPTIONS.withStates(1).withComponents(1));
    assertThat(model.hmms().hmms().get(0).exits())
        .containsExactly(new double[] {3.0 / 60}, within(1e-12));
  }

  @Test
  void aClipTooShortForEveryWordGetsNoLabel() {
    Recording clip = Recording.of("short", Arrays.copyOfRange(spoken(TEST.get(0)), 0, 720), RATE);
    assertThat(MODEL.classify(clip).label()).isEmpty();
    assertThatThrownBy(() -> MODEL.logLikelihood(clip))
        .hasMessageStartingWith("short: 3 frames, but the model needs 7;");
  }

  @Test
  void connectedWordsAreDecodedAndAligned() {
    Take take = join(TEST, 120, new Random(2));
    List<Segment> aligned =
        words(MODEL.align(Input.of(take.recording), take.labels(), Listener.SILENT));
    assertThat(aligned.stream().map(Segment::label)).isEqualTo(take.labels());
    for (int word = 0; word < aligned.size(); word++) {
      Segment truth = take.words.get(word);
      assertThat((aligned.get(word).start() + aligned.get(word).end()) / 2)
          .isBetween(truth.start(), truth.end());
      if (word > 0 && truth.start() > take.words.get(word - 1).end()) {
        assertThat(aligned.get(word).start()).isCloseTo(truth.start(), within(0.05));
      }
    }
    Take brief = join(TRAIN, 12, new Random(3));
    assertThat(words(MODEL.tag(brief.recording)).stream().map(Segment::label))
        .isEqualTo(brief.labels());
    assertThatThrownBy(
            () -> MODEL.align(Input.of(brief.recording), List.of("stpo"), Listener.SILENT))
        .hasMessageContaining("did you mean stop?");
  }

  @Test
  void transcriptsAloneOrSpansAloneTrainTheWords() {
    Random random = new Random(4);
    List<Entry> spoken = new ArrayList<>();
    List<Entry> drawn = new ArrayList<>();
    for (int index = 0; index < 30; index++) {
      Take take = join(TRAIN, 4, random);
      spoken.add(Entry.of(take.recording).withWords(take.labels()));
      drawn.add(Entry.of(take.recording).withAnnotation(Annotation.of(take.words)));
    }
    assertNamesEveryTestClip(Earmark.fitByLabel(Corpus.of(spoken), OPTIONS));
    assertNamesEveryTestClip(Earmark.fitByLabel(Corpus.of(drawn), OPTIONS));
  }

  @Test
  void adaptationFollowsANewVoiceAsFarAsThePriorAllows() {
    Recording clip = TEST.get(0).input().recording();
    double[] scores =
        Arrays.stream(new double[] {1e12, 10, 0})
            .mapToObj(frames -> HmmFitting.byLabel(OPTIONS.withPriorFrames(frames)).adapting(MODEL))
            .mapToDouble(
                plan -> plan.fit(Corpus.of(TEST), Listener.SILENT).model().logLikelihood(clip))
            .toArray();
    assertThat(scores[0]).isCloseTo(MODEL.logLikelihood(clip), within(1e-3));
    assertThat(scores[1]).isStrictlyBetween(scores[0] + 10, scores[2]);
  }

  @Test
  void aBackgroundModelAdaptsToEachSpeaker() {
    HmmModel background = Earmark.fit(Corpus.of(ALL), OPTIONS);
    List<Entry> voices =
        TEST.stream().map(clip -> clip.withLabel(clip.name().contains("f2.") ? "f" : "m")).toList();
    HmmModel speakers =
        HmmFitting.byLabel(OPTIONS)
            .adapting(background)
            .fit(Corpus.of(voices), Listener.SILENT)
            .model();
    var ratios = speakers.scoreAgainst(background, voices.get(0).input(), Listener.SILENT);
    assertThat(voices.get(0).label()).isEqualTo(ratios.get(0).label());
    assertThat(ratios.get(0).logLikelihood())
        .isGreaterThan(Math.max(0, ratios.get(1).logLikelihood()));
  }

  @Test
  void mmiRaisesTheConfidenceInTheRightLabels() {
    HmmOptions small = OPTIONS.withStates(1).withComponents(1);
    double[] logConfidences = new double[2];
    for (int steps = 0; steps < 2; steps++) {
      HmmModel model = Earmark.fitByLabel(Corpus.of(TRAIN), small.withMmiIterations(5 * steps));
      for (Entry clip : TRAIN) {
        for (Classification.Guess guess : model.classify(clip.input().recording()).ranked()) {
          logConfidences[steps] +=
              guess.label().equals(clip.label()) ? Math.log(guess.confidence()) : 0;
        }
      }
    }
    assertThat(logConfidences[1]).isGreaterThan(logConfidences[0] / 2);
  }
}
