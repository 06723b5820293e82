package dev.earmark.internal.audio;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** An open recording: its samples, from the first, and the name of the container they came in. */
public record Pcm(String container, PcmFormat format, InputStream data) implements Closeable {
  @Override
  public void close() throws IOException {
    data.close();
  }
}
