package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.math.Listener;
import dev.earmark.model.Alignment;
import dev.earmark.model.PhoneModel;

/**
 * Aligns a corpus with phone models, adapted to each speaker over that speaker's recordings.
 *
 * <pre>{@code
 * for (Result<Alignment> result : Aligning.with(Earmark.aligner()).align(corpus, Listener.SILENT)) {
 *   System.out.println(result.entry().name() + ": " + result.get().doubted());
 * }
 * }</pre>
 */
public final class Aligning extends Job<Aligning> {
  private static final long serialVersionUID = 1;

  private final PhoneModel model;

  private Aligning(PhoneModel model) {
    this.model = model;
  }

  /** With this model, such as {@link Earmark#aligner}. */
  public static Aligning with(PhoneModel model) {
    return new Aligning(model);
  }

  /** The alignment of each entry, in order. The work is done as the results are read. */
  public Iterable<Result<Alignment>> align(Corpus corpus, Listener listener) {
    return engine().run("aligning", corpus, Voices.aligner(model, corpus, engine()), listener);
  }
}
