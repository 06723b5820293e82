package dev.earmark.internal.matrix;

import dev.earmark.math.Frames;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one format of matrix. It opens its file when first asked for a block. */
interface BlockReader extends Closeable {
  /** The next frames, or null at the end. */
  @Nullable Frames next() throws IOException;

  @Override
  default void close() throws IOException {}
}
