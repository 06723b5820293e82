package dev.earmark.internal.audio;

import be.tarsos.dsp.resample.Resampler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import org.jspecify.annotations.Nullable;

/** Mono floats at another rate, through TarsosDSP, for ratios that {@link RateFilter} leaves. */
public final class OddRateStream extends BlockStream {
  private static final int FRAMES = 4096;

  private final Pcm pcm;
  private final Downmix downmix;
  private final double factor;
  private final Resampler resampler;
  private final FloatBuffer pending = FloatBuffer.allocate(FRAMES).limit(0);
  private boolean last;

  public OddRateStream(Pcm pcm, Downmix downmix, int rateHz) {
    super(pcm);
    this.pcm = pcm;
    this.downmix = downmix;
    factor = (double) rateHz / pcm.format().rateHz();
    resampler = new Resampler(true, factor, factor);
  }

  @Override
  @Nullable ByteBuffer nextBlock() throws IOException {
    if (!pending.hasRemaining() && !last) {
      byte[] bytes = pcm.data().readNBytes(FRAMES * pcm.format().frameBytes());
      int frames = bytes.length / pcm.format().frameBytes();
      downmix.apply(bytes, frames, pending.array(), 0);
      pending.position(0).limit(frames);
      last = frames < FRAMES;
    }
    ByteBuffer block = ByteBuffer.allocate(FRAMES * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    FloatBuffer made = block.asFloatBuffer();
    resampler.process(factor, pending, last, made);
    boolean over = last && !pending.hasRemaining() && made.position() == 0;
    return over ? null : block.limit(made.position() * Float.BYTES);
  }
}
