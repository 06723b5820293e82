package dev.earmark.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.mix.Signals;
import dev.earmark.label.Segment;
import dev.earmark.task.Earmark;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The built-in aligner on synthetic words whose times are known. */
class PhoneModelTest {
  private static final int RATE = 16_000;
  private static final PhoneModel MODEL = Earmark.aligner();
  private static final String TEXT = "The ferry leaves at nine, so don't be late.";
  private static final float[] SOUND = samples("audio/sentences/f2/ferry.wav");
  private static final List<Segment> CLEAN = align(SOUND, TEXT).words();

  private static float[] samples(String file) {
    return Recording.of(Path.of(file)).samples(RATE);
  }

  private static Alignment align(float[] sound, String text) {
    return MODEL.align(Recording.of(sound, RATE), text);
  }

  private static float[] joined(float[]... parts) {
    FloatBuffer all =
        FloatBuffer.allocate(Arrays.stream(parts).mapToInt(part -> part.length).sum());
    Arrays.stream(parts).forEach(all::put);
    return all.array();
  }

  private static float[] scaled(float[] sound, double gain) {
    float[] scaled = new float[sound.length];
    Signals.add(sound, gain, scaled, 0);
    return scaled;
  }

  /** Two notes at a time, four times a second. */
  private static float[] tune(double seconds) {
    Random random = new Random(1);
    float[] tune = new float[(int) (seconds * RATE)];
    for (int from = 0; from < tune.length; from += RATE / 4) {
      double step = 2 * Math.PI * 220 * Math.pow(2, random.nextInt(24) / 12.0) / RATE;
      for (int i = from; i < Math.min(tune.length, from + RATE / 4); i++) {
        tune[i] =
            (float)
                (0.2 * (Math.sin(step * i) + Math.sin(1.5 * step * i))
                    + 0.001 * random.nextGaussian());
      }
    }
    return tune;
  }

  private static void assertTimes(
      List<Segment> found, List<Segment> expected, double shift, double tolerance) {
    assertThat(found).hasSameSizeAs(expected);
    for (int i = 0; i < found.size(); i++) {
      assertThat(found.get(i).label()).isEqualTo(expected.get(i).label());
      assertThat(new double[] {found.get(i).start() - shift, found.get(i).end() - shift})
          .as(found.get(i).toString())
          .containsExactly(
              new double[] {expected.get(i).start(), expected.get(i).end()}, within(tolerance));
    }
  }

  @Test
  void wordsLieWhereTheyWerePutAndPhonesFillThem() {
    Entry take = Corpus.of(Path.of("audio/takes/take-1.wav")).entries().get(0);
    Alignment found = MODEL.align(take.input().recording(), "Yes, up; no. Stop! Down? Yes");
    assertTimes(found.words(), take.annotation().segments(), 0, 0.08);
    assertThat(found.doubted()).isEmpty();
    assertThat(found.words().get(3).text()).isEqualTo("Stop!");
    Segment stop = found.words().get(3);
    List<Segment> phones = found.phones().subList(7, 11);
    assertThat(phones).extracting(Segment::label).containsExactly("S", "T", "AA", "P");
    assertThat(phones.stream().mapToDouble(Segment::duration).sum())
        .isCloseTo(stop.duration(), within(1e-9));
    assertThat(phones.get(0).start()).isEqualTo(stop.start());
  }

  @Test
  void loudnessPaddingRateAndAFarBeepChangeLittle() {
    assertTimes(align(scaled(SOUND, 0.003), TEXT).words(), CLEAN, 0, 0.001);
    assertTimes(
        align(joined(new float[2 * RATE], SOUND, new float[RATE]), TEXT).words(), CLEAN, 2, 0.03);
    float[] beeped = joined(scaled(tune(0.25), 2), new float[RATE * 19 / 4], scaled(SOUND, 0.03));
    assertTimes(align(beeped, TEXT).words(), CLEAN, 5, 0.03);
    for (int rate : new int[] {8000, 44_100}) {
      Recording other = Recording.of(Recording.of(SOUND, RATE).samples(rate), rate);
      assertTimes(MODEL.align(other, TEXT).words(), CLEAN, 0, 0.05);
    }
  }

  @Test
  void aWrongOrDoubledWordIsDoubtedAndTheRestKeepTheirTimes() {
    Alignment wrong = align(SOUND, TEXT.replace("leaves", "chocolate"));
    assertThat(wrong.doubted()).extracting(Segment::label).containsExactly("chocolate");
    assertTimes(wrong.words().subList(4, 9), CLEAN.subList(4, 9), 0, 0.05);
    Alignment doubled = align(SOUND, TEXT.replace("leaves", "leaves leaves"));
    assertThat(doubled.doubted()).extracting(Segment::label).contains("leaves").hasSizeLessThan(3);
    assertTimes(doubled.words().subList(5, 10), CLEAN.subList(4, 9), 0, 0.05);
  }

  @Test
  void soundThatTheTranscriptLacksIsFound() {
    Alignment found = align(SOUND, TEXT.replace("ferry leaves", ""));
    assertThat(found.untranscribed()).hasSize(1);
    assertThat(found.untranscribed().get(0).end()).isCloseTo(CLEAN.get(2).end(), within(0.15));
    assertTimes(found.words().subList(2, 7), CLEAN.subList(4, 9), 0, 0.05);
    assertThat(align(SOUND, TEXT.replace("ferry leaves", "[unclear]")).untranscribed()).isEmpty();
    assertThat(align(SOUND, "").untranscribed()).isNotEmpty();
  }

  @Test
  void everyWordHasAPlaceHoweverLittleRoomThereIs() {
    Alignment found =
        align(
            Arrays.copyOf(SOUND, RATE / 10), "Peter picked a peck of pickled peppers ".repeat(20));
    assertThat(found.doubted()).hasSize(140);
    double end = 0;
    for (Segment phone : found.phones()) {
      assertThat(phone.start()).isGreaterThanOrEqualTo(end).isLessThan(phone.end());
      end = phone.end();
    }
    assertThat(end).isLessThanOrEqualTo(0.1);
  }

  @Test
  void aLongRecordingSurvivesMusicSilenceOtherTalkAndUnspokenText() {
    float[] talk = samples("audio/sentences/m2/bridge.wav");
    float[] between = joined(tune(20), talk, new float[25 * RATE]);
    String unspoken = "Peter picked a peck of pickled peppers. ".repeat(12);
    Alignment found = align(joined(SOUND, between, SOUND), TEXT + " " + unspoken + TEXT);
    List<Segment> words = found.words();
    assertTimes(words.subList(0, 9), CLEAN, 0, 0.05);
    assertTimes(
        words.subList(93, 102), CLEAN, (double) (SOUND.length + between.length) / RATE, 0.05);
    assertThat(found.doubted()).hasSizeGreaterThan(80).isSubsetOf(words.subList(9, 93));
  }

  @Property(tries = 40, seed = "1")
  void anyTextOnAnySoundGivesOrderedSegmentsWithinIt(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> pieces =
        List.of("the ferry", "1999", "$5.20", "[cough]", "goat-cheese", "wh-", "世界", "late", "...");
    String text =
        random
            .ints(random.nextInt(12), 0, pieces.size())
            .mapToObj(pieces::get)
            .collect(Collectors.joining(" "));
    int from = random.nextInt(SOUND.length / 2);
    int length = 400 + random.nextInt(random.nextBoolean() ? 1000 : SOUND.length / 2);
    Alignment found = align(Arrays.copyOfRange(SOUND, from, from + length), text);
    assertThat(found.words().stream().filter(word -> !word.text().isEmpty()))
        .hasSize(MODEL.lexicon().tokens(text).size());
    for (List<Segment> tier : List.of(found.words(), found.phones())) {
      double end = 0;
      for (Segment segment : tier) {
        assertThat(segment.start()).isGreaterThanOrEqualTo(end).isLessThan(segment.end());
        assertThat(segment.confidence()).isBetween(0.0, 1.0);
        end = segment.end();
      }
      assertThat(end).isLessThanOrEqualTo((double) length / RATE);
    }
  }

  @Test
  void aFileOfFormat2KeepsItsAnswers() {
    Model model = Earmark.load(Path.of("src/test/resources/models/phones-format-2.json"));
    Recording clip = Recording.of(Path.of("audio/words/yes/f1.wav"));
    List<Segment> phones = model.phoneModels().align(clip, "yes").phones();
    assertThat(phones).extracting(Segment::label).containsExactly("j", "ɛ", "s");
    assertThat(phones.stream().mapToDouble(Segment::end).toArray())
        .containsExactly(new double[] {0.204, 0.446, 0.651}, within(0.002));
    assertThat(model.tag(clip)).extracting(Segment::label).containsExactly("yes", "j", "ɛ", "s");
  }
}
