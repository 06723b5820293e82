package dev.earmark.internal.audio;

import dev.earmark.audio.Recording;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The power of each channel of a recording, in steps of a tenth of a second. */
public final class ChannelPowers {
  private static final int STEPS_PER_SECOND = 10;
  private static final double LATEST_SECONDS = 1e7;

  /** A channel dominates with this many times the power of any other. */
  private static final double DOMINANCE = 4;

  /** Steps with less of a channel's power may hold nothing but its noise. */
  private static final double LEAST_SHARE = 0.01;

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

  /** The channel, from 1, that is far louder than the others in these steps, or 0 if none is. */
  public int dominantDuring(BitSet chosen) {
    double[] power = during(chosen);
    double[] total = total();
    for (int channel = 0; channel < channels; channel++) {
      double least = power[channel] / DOMINANCE;
      boolean heard = power[channel] > LEAST_SHARE * total[channel];
      if (heard && Arrays.stream(power).filter(other -> other >= least).count() == 1) {
        return channel + 1;
      }
    }
    return 0;
  }

  private double[] total() {
    BitSet all = new BitSet();
    all.set(0, steps.size());
    return during(all);
  }

  private double[] during(BitSet chosen) {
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

  /** Whether there are two channels, and each has much of its power while the other has little. */
  public boolean areTwoSources() {
    return channels == 2 && isOftenAlone(0) && isOftenAlone(1);
  }

  private boolean isOftenAlone(int channel) {
    double[] total = total();
    int other = 1 - channel;
    double alone =
        steps.stream()
            .filter(
                power -> power[channel] / total[channel] > DOMINANCE * power[other] / total[other])
            .mapToDouble(power -> power[channel])
            .sum();
    return alone > 0.2 * total[channel];
  }
}
