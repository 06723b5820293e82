package dev.earmark.internal.audio;

import java.io.IOException;

/** Says that a file holds audio that only ffmpeg can decode. The message names the codec. */
final class ForeignCodec extends IOException {
  private static final long serialVersionUID = 1;

  ForeignCodec(String codec) {
    super(codec);
  }
}
