package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.data.Percentage.withPercentage;

import dev.earmark.audio.Recording;
import dev.earmark.audio.Sounds;
import dev.earmark.corpus.Corpus;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.math.InputException;
import dev.earmark.model.HmmModel;
import dev.earmark.optim.Optimizer;
import dev.earmark.task.Earmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What settings do, and when they are refused. */
class SettingsTest {
  private static final String TAKE = "audio/takes/take-1.wav";

  @TempDir Path folder;

  private Run fit(Object... words) {
    return Run.of(
        Stream.concat(
                Stream.of("fit", "-q", "--format=csv", "-o", folder.resolve("m.json")),
                Stream.of(words))
            .toArray());
  }

  private HmmModel saved() {
    return Earmark.loadHmms(folder.resolve("m.json"));
  }

  private static int frames(Run fit) {
    return Integer.parseInt(fit.ok().column("frames").get(0));
  }

  @Test
  void aStartingModelRefusesWhatItWouldOverruleAndTakesWhatAgrees() {
    assertThat(fit(TAKE, "--init", Models.TAKES, "--features", "fbank").refusal())
        .contains("--features mfcc");
    assertThat(fit(TAKE, "--init", Models.TAKES, "--config", "config/kaldi.toml").refusal())
        .contains("its own front end");
    assertThat(fit(TAKE, "--init", Models.TAKES, "--states", 4).refusal()).contains("--states");
    fit(TAKE, "--init", Models.TAKES, "--states", 5, "--features", "mfcc", "--iterations", 1).ok();
  }

  @Test
  void theLibraryRefusesOrHonoursSettingsToo() {
    Corpus take = Corpus.of(Path.of(TAKE));
    HmmOptions adam = HmmOptions.defaults().withIterations(1).withOptimizer(Optimizer.ADAM);
    assertThat(Earmark.fit(take, adam).provenance().options()).containsEntry("optimizer", "adam");
    assertThatThrownBy(() -> Earmark.fit(take, adam.withTrainer(HmmOptions.Trainer.EM)))
        .isInstanceOfSatisfying(
            InputException.class, fault -> assertThat(fault.unusedSetting()).contains("optimizer"));
    assertThatThrownBy(() -> Earmark.fit(take, HmmOptions.defaults().withMmiIterations(2)))
        .hasMessageContaining("`mmi` has no effect");
  }

  @Test
  void aKeyAtTheTopOfAConfigServesOnlyTheJobsThatCanUseIt() throws IOException {
    Path shared = Files.writeString(folder.resolve("shared.toml"), "map-label = ['*=speech']\n");
    Path own = Files.writeString(folder.resolve("own.toml"), "[score]\nmap-label = ['*=speech']\n");
    assertThat(Run.of("score", "-m", Models.TAKES, TAKE, "--config", shared).ok().out())
        .isEqualTo(Run.of("score", "-m", Models.TAKES, TAKE).out());
    assertThat(Run.of("score", "-m", Models.TAKES, TAKE, "--config", own).refusal())
        .contains("--map-label has no effect");
  }

  @Test
  void speedsAndPausesAddTheirCopies() {
    Object[] two = {"audio/words/yes", "audio/words/no", "--by-label", "--iterations=0"};
    Function<String, Integer> with =
        more -> frames(fit(Stream.concat(Stream.of(two), Stream.of(more.split(" "))).toArray()));
    int bare = with.apply("--pauses=0");
    // Each of the 16 clips gains 0.15 s at both ends.
    assertThat(with.apply("--pauses=16")).isCloseTo(2 * bare + 16 * 30, within(16));
    assertThat(with.apply("--pauses=0 --speeds=0.5")).isCloseTo(3 * bare, withPercentage(3));
  }

  @Test
  void smoothingAddsItsShareOfTheVariance() {
    fit(TAKE, "--states=1", "--components=1", "--iterations=0").ok();
    double plain = saved().hmms().hmms().get(0).mixtures().get(0).variance(0, 3);
    fit(TAKE, "--states=1", "--components=1", "--iterations=0", "--smoothing=0.5").ok();
    assertThat(saved().hmms().hmms().get(0).mixtures().get(0).variance(0, 3))
        .isCloseTo(1.5 * plain, withPercentage(1e-6));
  }

  @Test
  void theAccuratePresetMakesLargerModelsThatKnowTheirWords() {
    fit("audio/words/yes", "audio/words/no", "--config", "config/accurate.toml").ok();
    assertThat(saved().hmms().hmms())
        .allMatch(hmm -> hmm.states() == 8 && hmm.mixtures().get(0).components() == 4);
    assertThat(saved().provenance().options())
        .containsEntry("mmi", "3")
        .containsEntry("speeds", "0.9,1.1");
    assertThat(saved().classify(Recording.of(Path.of("audio/words/no/m1.wav"))).label())
        .isEqualTo("no");
  }

  @Test
  void aModelKeepsTheBackgroundThatItWasFittedWith() {
    Path model = folder.resolve("crf.json");
    Run.of(
            "fit-crf",
            TAKE,
            "--background=pause",
            "--map-label=*=word",
            "--iterations=5",
            "-o",
            model)
        .ok();
    assertThat(Run.of("tag", "-m", model, TAKE, "--format=csv").ok().column("label"))
        .containsOnly("pause", "word");
    Run judged =
        Run.of("evaluate", "-m", model, TAKE, "--map-label=*=word", "--per-file", "--format=csv")
            .ok();
    assertThat(Double.parseDouble(judged.column("frame_error").get(0))).isLessThan(0.05);
  }

  @Test
  void aSwitchCostActsWhenTaggingAndEvaluating() {
    assertThat(Run.of("tag", "-m", Models.WORDS, TAKE, "--format=csv").ok().rows())
        .hasSizeGreaterThan(12);
    assertThat(
            Run.of("tag", "-m", Models.WORDS, TAKE, "--format=csv", "--switch-cost=1e6")
                .ok()
                .rows())
        .hasSize(1);
    Run judged =
        Run.of(
            "evaluate",
            "-m",
            Models.WORDS,
            TAKE,
            "--switch-cost=1e6",
            "--per-file",
            "--format=csv");
    assertThat(Integer.parseInt(judged.ok().column("word_errors").get(0)))
        .isGreaterThanOrEqualTo(5);
    assertThat(Run.of("tag", TAKE, "--switch-cost=3").refusal()).contains("--switch-cost");
  }

  @Test
  @Timeout(20)
  void aRangeThatTheDataCannotFillIsRefusedBeforeAnyFit() {
    assertThat(fit(TAKE, "--states", "1..1000").refusal())
        .contains("697 frames in all", "1000 states");
  }

  @Test
  void theKaldiPresetKeepsTheRateAndTakesTheFirstChannel() throws IOException {
    float[] left = Sounds.noise(20_000, 1);
    Path stereo =
        Files.write(
            folder.resolve("stereo.wav"), Sounds.wav(44_100, left, Sounds.noise(20_000, 2)));
    Path mono = Files.write(folder.resolve("mono.wav"), Sounds.wav(44_100, left));
    Run.of("features", stereo, "--config", "config/kaldi.toml", "-o", folder).ok();
    Run.of("features", mono, "--normalise=none", "--rate=44100", "-o", folder).ok();
    assertThat(folder.resolve("stereo.npy")).hasSameBinaryContentAs(folder.resolve("mono.npy"));
  }
}
