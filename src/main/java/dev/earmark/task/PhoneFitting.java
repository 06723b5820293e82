package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.align.Acoustics;
import dev.earmark.internal.align.Bigram;
import dev.earmark.internal.align.PhoneSet;
import dev.earmark.internal.align.PhoneTrainer;
import dev.earmark.internal.align.Script;
import dev.earmark.internal.audio.DecodedAudio;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.lexicon.Lexicon;
import dev.earmark.internal.lexicon.Token;
import dev.earmark.internal.lexicon.Word;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.store.BuiltIn;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.PhoneModel;
import dev.earmark.model.Provenance;
import dev.earmark.optim.Fit;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Fits phone models to recordings with transcripts, given a dictionary. There are no stages to set
 * up: the amount of speech decides the size of the model.
 *
 * <pre>{@code
 * PhoneModel model = PhoneFitting.of(Path.of("czech.dict")).fit(corpus, Listener.SILENT).model();
 * }</pre>
 */
public final class PhoneFitting extends Job<PhoneFitting> {
  private static final long serialVersionUID = 1;

  /** Long recordings are cut again while that finds this much more to train on. */
  private static final double GROWTH = 1.1;

  private static final int MOST_ROUNDS = 8;

  /** A starting model that finds this much is cutting well as it is. */
  private static final int ENOUGH_FRAMES = 60_000;

  private final Lexicon lexicon;
  private @Nullable PhoneModel given;
  private boolean fromScratch;
  private boolean skipBad;

  private PhoneFitting(Lexicon lexicon) {
    this.lexicon = lexicon;
  }

  /**
   * Reads the dictionary. If its phones are in the IPA or ARPAbet, each starts from the nearest one
   * of the built-in English model, so a minute of speech is enough.
   */
  public static PhoneFitting of(Path dictionary) {
    return new PhoneFitting(Lexicon.read(Source.of(dictionary)));
  }

  /** Sets whether to learn from the corpus alone, without the built-in model. */
  public PhoneFitting fromScratch(boolean wanted) {
    return with("from-scratch", copy -> copy.fromScratch = wanted);
  }

  /** Starts from this model's phones in place of the built-in one's. */
  public PhoneFitting startingFrom(PhoneModel model) {
    return with("init", copy -> copy.given = model);
  }

  /** Sets whether an unusable entry is left out with a warning. Otherwise it stops the fit. */
  public PhoneFitting skippingBad(boolean skip) {
    return with("skip-bad", copy -> copy.skipBad = skip);
  }

  /** Fits a model. */
  public Fit<PhoneModel> fit(Corpus corpus, Listener listener) {
    return DecodedAudio.keptDuring(() -> run(corpus, listener));
  }

  private Fit<PhoneModel> run(Corpus corpus, Listener listener) {
    InputException.require(corpus.size() > 0, "there are no inputs; give at least one");
    PhoneSet phones = PhoneSet.of(lexicon);
    Acoustics start = start(phones, listener);
    Acoustics cutter = start;
    long before = 0;
    for (int round = 1; ; round++) {
      PhoneLoader loader = new PhoneLoader(lexicon, cutter);
      Listener told = round == 1 ? listener : Listener.onProgress(listener::progress);
      try (Shards<Batch<Script>> data = engine().load(corpus.entries(), loader, skipBad, told)) {
        Size size = data.fold(Size::of, Size::plus);
        PhoneTrainer trainer = new PhoneTrainer(data, listener);
        Acoustics fitted =
            start != null
                ? trainer.from(start, phones)
                : cutter != null ? trainer.regrow(cutter) : trainer.fromScratch(phones);
        boolean enough = start != null && size.frames > ENOUGH_FRAMES;
        if (enough || !size.cut || size.frames < GROWTH * before || round == MOST_ROUNDS) {
          return described(fitted, trainer, data, size, start == null, listener);
        }
        cutter = fitted;
        before = size.frames;
      }
    }
  }

  private @Nullable Acoustics start(PhoneSet phones, Listener listener) {
    if (fromScratch) {
      refuse("with `from-scratch`", "init");
      return null;
    }
    if (given != null) {
      return given.acoustics();
    }
    Acoustics english = BuiltIn.aligner().acoustics();
    if (english.phones().canStart(phones)) {
      return english;
    }
    listener.note(
        "the dictionary's phones are neither IPA nor ARPAbet, so they are learnt from scratch");
    return null;
  }

  private Fit<PhoneModel> described(
      Acoustics fitted,
      PhoneTrainer trainer,
      Shards<Batch<Script>> data,
      Size size,
      boolean alone,
      Listener listener) {
    for (String name : new TreeSet<>(trainer.unaligned())) {
      listener.warn(name + ": it is not trained on, since its transcript does not fit it");
    }
    if (!size.guessed.isEmpty()) {
      listener.warn(
          "the dictionary lacks "
              + Suggestions.some(List.copyOf(size.guessed))
              + "; their pronunciations were guessed, and align lists them");
    }
    List<Double> costs = trainer.costs();
    Fit<Acoustics> fit =
        new Fit<>(
            fitted,
            Map.of("start", alone ? "from-scratch" : given == null ? "built-in" : "init"),
            size.sequences,
            size.frames,
            -costs.get(costs.size() - 1) * (double) size.frames,
            fitted.inContext().parameters(),
            costs,
            costs.size(),
            true,
            Double.NaN);
    return fit.withModel(new PhoneModel(fitted, lexicon, Bigram.of(data), Provenance.of(fit)));
  }

  /**
   * How much there is to train on.
   *
   * @param cut whether some of it was cut from long recordings
   * @param guessed the words that the dictionary lacks
   */
  private record Size(long sequences, long frames, boolean cut, TreeSet<String> guessed)
      implements Serializable {
    static Size of(Batch<Script> batch) {
      boolean cut = false;
      TreeSet<String> guessed = new TreeSet<>();
      for (Sequence<Script> sequence : batch.sequences()) {
        cut |= sequence.target().cut();
        for (Token token : sequence.target().tokens()) {
          token.readings().get(0).stream()
              .filter(Word::guessed)
              .forEach(word -> guessed.add(word.label()));
        }
      }
      return new Size(batch.sequences().size(), batch.frames().count(), cut, guessed);
    }

    Size plus(Size other) {
      guessed.addAll(other.guessed);
      return new Size(
          sequences + other.sequences, frames + other.frames, cut || other.cut, guessed);
    }
  }
}
