package dev.earmark.internal.store;

import dev.earmark.io.Source;
import dev.earmark.model.CrfModel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The built-in tagger, whose labels are {@code speech} and {@code non-speech}. */
public final class SpeechTagger {
  private static final String RESOURCE = "speech-tagger.json";

  /** It is read when this class is first used. */
  public static final CrfModel MODEL = read();

  private SpeechTagger() {}

  private static CrfModel read() {
    try (InputStream in = SpeechTagger.class.getResourceAsStream(RESOURCE)) {
      byte[] bytes = Objects.requireNonNull(in, RESOURCE).readAllBytes();
      return ModelFiles.readCrf(Source.of(RESOURCE, bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
