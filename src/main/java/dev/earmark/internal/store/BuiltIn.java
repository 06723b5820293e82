package dev.earmark.internal.store;

import dev.earmark.io.Source;
import dev.earmark.model.CrfModel;
import dev.earmark.model.Model;
import dev.earmark.model.PhoneModel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.zip.GZIPInputStream;

/** The models that come with Earmark. Each is read when it is first asked for. */
public final class BuiltIn {
  private static final class Tagger {
    static final CrfModel MODEL = read("speech-tagger.json.gz", CrfModel.class);
  }

  private static final class English {
    static final PhoneModel MODEL = read("english-aligner.json", PhoneModel.class);
  }

  private BuiltIn() {}

  /** The tagger whose labels are {@code speech} and {@code non-speech}. */
  public static CrfModel speechTagger() {
    return Tagger.MODEL;
  }

  /** The English phone models and dictionary. */
  public static PhoneModel aligner() {
    return English.MODEL;
  }

  private static <M extends Model> M read(String resource, Class<M> kind) {
    try (InputStream in = BuiltIn.class.getResourceAsStream(resource)) {
      return kind.cast(
          ModelFiles.read(
              Source.of(resource, unpacked(Objects.requireNonNull(in, resource), resource))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] unpacked(InputStream in, String resource) throws IOException {
    return (resource.endsWith(".gz") ? new GZIPInputStream(in) : in).readAllBytes();
  }
}
