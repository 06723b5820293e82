package dev.earmark.internal.audio;

import dev.earmark.audio.Recording;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The power of each channel of a recording, in steps of a tenth of a second. */
public final class ChannelPowers {
  private static final int STEPS_PER_SECOND = 10;
  private static final double LATEST_SECONDS = 1e7;

  private final int channels;
  private final List<double[]> steps = new ArrayList<>();

  private ChannelPowers(int channels) {
    this.channels = channels;
  }

  /** Reads the recording, unless it is mono. */
  public static ChannelPowers of(Recording recording) {
    try (Pcm pcm = recording.open(Listener.SILENT)) {
      PcmFormat format = pcm.format();
      ChannelPowers powers = new ChannelPowers(format.channels());
      float[] values = new float[format.rateHz() / STEPS_PER_SECOND * format.channels()];
      for (long step = 1; format.channels() > 1; step++) {
        long frames =
            step * format.rateHz() / STEPS_PER_SECOND
                - (step - 1) * format.rateHz() / STEPS_PER_SECOND;
        byte[] bytes = pcm.data().readNBytes((int) frames * format.frameBytes());
        int count = Math.min(values.length, bytes.length / format.sampleBytes());
        if (count == 0) {
          break;
        }
        SampleDecoder.decode(format, bytes, 0, count, values, 0);
        double[] power = new double[format.channels()];
        for (int i = 0; i < count; i++) {
          power[i % power.length] += values[i] * values[i];
        }
        powers.steps.add(power);
      }
      return powers;
    } catch (IOException | InputException e) {
      throw recording.fault(e);
    }
  }

  public static int stepAt(double seconds) {
    return (int) Math.round(Math.min(seconds, LATEST_SECONDS) * STEPS_PER_SECOND);
  }

  /** The sum for each channel over these steps. */
  public double[] during(BitSet chosen) {
    double[] sums = new double[channels];
    for (int step = chosen.nextSetBit(0);
        step >= 0 && step < steps.size();
        step = chosen.nextSetBit(step + 1)) {
      for (int channel = 0; channel < channels; channel++) {
        sums[channel] += steps.get(step)[channel];
      }
    }
    return sums;
  }

  /**
   * Whether there are two channels, and each is far louder than the other for much of its power.
   */
  public boolean areTwoSources() {
    return channels == 2 && isOftenAlone(0) && isOftenAlone(1);
  }

  private boolean isOftenAlone(int channel) {
    double alone =
        steps.stream()
            .filter(power -> power[channel] > 10 * power[1 - channel])
            .mapToDouble(power -> power[channel])
            .sum();
    return alone > 0.2 * steps.stream().mapToDouble(power -> power[channel]).sum();
  }
}
