package dev.earmark.internal.audio;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** An open recording: its samples, from the first, and the name of the container they came in. */
public record Pcm(String container, PcmFormat format, InputStream data) implements Closeable {
  static final String THROUGH_FFMPEG = ", through ffmpeg";

  /** Whether a codec has already decided on the samples' quality, whatever their format now. */
  boolean wasCompressed() {
    return container.endsWith(THROUGH_FFMPEG)
        || format.encoding() == PcmFormat.Encoding.MU_LAW
        || format.encoding() == PcmFormat.Encoding.A_LAW;
  }

  @Override
  public void close() throws IOException {
    data.close();
  }
}
