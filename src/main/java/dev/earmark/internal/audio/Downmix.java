package dev.earmark.internal.audio;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes one channel of many: the chosen one, or their mean. A channel in opposite phase to those
 * before it is turned over first, or the mean would cancel the sound.
 *
 * @param channel the one to take, counted from 1, or 0 for the mean
 */
public record Downmix(PcmFormat format, int channel) {
  /** The values decoded at once. They stay in the first-level cache. */
  private static final int CHUNK = 4096;

  /** The frames on which the phase is judged, and the correlation below which it is opposite. */
  private static final int PROBES = 512;

  private static final int FEWEST_PROBES = 32;
  private static final double OPPOSITE = -0.7;

  /** Decodes the first frames of the bytes to {@code out[at]}. */
  void apply(byte[] bytes, int frames, float[] out, int at) {
    apply(bytes, frames, out, at, null);
  }

  /** A tap, and the frames that it is to see. */
  record Watch(ChannelTap tap, int from, int to) {
    void show(float[] values, int at, int firstFrame, int frames, int channels) {
      int first = Math.max(from, firstFrame);
      int count = Math.min(to, firstFrame + frames) - first;
      if (count > 0) {
        tap.accept(values, at + (first - firstFrame) * channels, count);
      }
    }
  }

  void apply(byte[] bytes, int frames, float[] out, int at, @Nullable Watch watch) {
    int channels = format.channels();
    if (channels == 1) {
      SampleDecoder.decode(format, bytes, 0, frames, out, at);
      if (watch != null) {
        watch.show(out, at, 0, frames, 1);
      }
      return;
    }
    float[] gains = gains(bytes, frames);
    float[] values = new float[CHUNK];
    for (int from = 0; from < frames; from += CHUNK / channels) {
      int count = Math.min(CHUNK / channels, frames - from);
      SampleDecoder.decode(format, bytes, from * channels, count * channels, values, 0);
      if (watch != null) {
        watch.show(values, 0, from, count, channels);
      }
      if (channels == 2) {
        mixPair(values, gains[0], gains[1], count, out, at + from);
      } else {
        mix(values, gains, count, out, at + from);
      }
    }
  }

  private static void mixPair(
      float[] values, float left, float right, int count, float[] out, int at) {
    for (int i = 0; i < count; i++) {
      out[at + i] = values[2 * i] * left + values[2 * i + 1] * right;
    }
  }

  private static void mix(float[] values, float[] gains, int count, float[] out, int at) {
    for (int i = 0; i < count; i++) {
      float sum = 0;
      for (int c = 0; c < gains.length; c++) {
        sum += values[i * gains.length + c] * gains[c];
      }
      out[at + i] = sum;
    }
  }

  private float[] gains(byte[] bytes, int frames) {
    int channels = format.channels();
    float[] gains = new float[channels];
    if (channel > 0) {
      gains[channel - 1] = 1;
      return gains;
    }
    Arrays.fill(gains, 1f / channels);
    int probes = Math.min(frames, PROBES);
    if (probes < FEWEST_PROBES) {
      return gains;
    }
    float[] values = new float[probes * channels];
    for (int i = 0; i < probes; i++) {
      // Even steps could fall on the same phase of a tone each time, so they wander.
      int step = frames / probes;
      int frame = (int) ((long) i * frames / probes) + i * i % step;
      SampleDecoder.decode(format, bytes, frame * channels, channels, values, i * channels);
    }
    double[] earlier = new double[probes];
    double[] own = new double[probes];
    for (int c = 0; c < channels; c++) {
      double mean = 0;
      for (int i = 0; i < probes; i++) {
        own[i] = values[i * channels + c];
        mean += own[i] / probes;
      }
      for (int i = 0; i < probes; i++) {
        own[i] -= mean;
      }
      if (dot(earlier, own) < OPPOSITE * Math.sqrt(dot(earlier, earlier) * dot(own, own))) {
        gains[c] = -gains[c];
      }
      for (int i = 0; i < probes; i++) {
        earlier[i] += gains[c] * own[i];
      }
    }
    return gains;
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
