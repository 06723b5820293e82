package dev.earmark.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.model.PhoneModel;
import dev.earmark.optim.Fit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Phone models from the synthetic words, tried on a take in another voice. */
class PhoneFittingTest {
  private static final Path IPA = Path.of("src/test/resources/ipa.dict");
  private static final Entry TAKE = Corpus.of(Path.of("audio/takes/take-1.wav")).entries().get(0);
  private static final List<Segment> TRUTH = TAKE.annotation().segments();
  private static final List<String> SAID = TRUTH.stream().map(Segment::label).toList();

  private static final Corpus WORDS =
      Corpus.of(
          Stream.concat(
                  Corpus.fromList(Path.of("audio/words/list.csv")).entries().stream()
                      .map(clip -> clip.withText(clip.label())),
                  Corpus.fromList(Path.of("audio/takes/list.csv")).entries().stream().skip(1))
              .toList());

  private static void assertFindsTheTake(PhoneModel model) {
    List<Segment> found = model.alignment(TAKE.withWords(SAID), Listener.SILENT).words();
    for (int i = 0; i < found.size(); i++) {
      assertThat(found.get(i).start()).isCloseTo(TRUTH.get(i).start(), within(0.08));
      assertThat(found.get(i).end()).isCloseTo(TRUTH.get(i).end(), within(0.12));
    }
    assertThat(model.tag(TAKE.input(), Listener.SILENT))
        .filteredOn(word -> word.tier().equals(Segment.WORDS) && !word.label().isEmpty())
        .extracting(Segment::label)
        .isEqualTo(SAID);
  }

  @Test
  void ipaPhonesStartFromEnglishOnesAndSurviveSaving(@TempDir Path folder) {
    Fit<PhoneModel> fit = PhoneFitting.of(IPA).fit(WORDS, Listener.SILENT);
    assertThat(fit.options()).containsEntry("start", "built-in");
    assertFindsTheTake(fit.model());
    Earmark.save(fit.model(), folder.resolve("phones.json"));
    Entry take = TAKE.withWords(SAID);
    assertThat(Earmark.load(folder.resolve("phones.json")).align(take, Listener.SILENT))
        .isEqualTo(fit.model().align(take, Listener.SILENT));
  }

  @Test
  void phonesWithNoKnownNamesAreLearntFromScratchOnAnyThreads(@TempDir Path folder)
      throws IOException {
    Path dictionary = folder.resolve("numbered.dict");
    Files.writeString(
        dictionary, "yes p1 p2 p3\nno p4 p5\nup p6 p7\ndown p8 p9 p4\nstop p3 p10 p11 p7\n");
    Supplier<Fit<PhoneModel>> fitting =
        () -> PhoneFitting.of(dictionary).fit(WORDS, Listener.SILENT);
    Fit<PhoneModel> fit = Parallel.withThreads(1, fitting);
    assertThat(fit.options()).containsEntry("start", "from-scratch");
    assertThat(fit.model().phones()).hasSize(11);
    assertFindsTheTake(fit.model());
    assertThat(Parallel.withThreads(3, fitting).costs()).isEqualTo(fit.costs());
  }
}
