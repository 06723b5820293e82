package dev.earmark.io;

import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** Bytes in memory. */
record MemorySource(String name, byte[] bytes) implements Source {
  @Override
  public Source named(String other) {
    return new MemorySource(other, bytes);
  }

  @Override
  public InputStream open() {
    return new ByteArrayInputStream(bytes);
  }

  @Override
  public long size() {
    return bytes.length;
  }
}
