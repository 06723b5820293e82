package dev.earmark.internal.audio;

/** Watches the samples of all channels at the file's own rate, before they are mixed. */
public interface ChannelTap {
  /** So many frames of interleaved values, of which the first is {@code values[from]}. */
  void accept(float[] values, int from, int frames);
}
