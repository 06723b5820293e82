package dev.earmark.audio;

import dev.earmark.internal.Internal;
import dev.earmark.internal.audio.Clips;
import dev.earmark.internal.audio.Containers;
import dev.earmark.internal.audio.Downmix;
import dev.earmark.internal.audio.FfmpegBatch;
import dev.earmark.internal.audio.Microphone;
import dev.earmark.internal.audio.OddRateStream;
import dev.earmark.internal.audio.Pcm;
import dev.earmark.internal.audio.PcmFormat;
import dev.earmark.internal.audio.RateFilter;
import dev.earmark.internal.audio.ReadingLog;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.internal.audio.UnpaddedStream;
import dev.earmark.internal.math.Limits;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sound that can be read any number of times. Making one reads nothing: faults show when it is
 * used, as an {@link InputException} that names it.
 */
public final class Recording implements Serializable, Cloneable {
  private static final long serialVersionUID = 1;

  /** The lowest rate of a recording or a model. */
  public static final int LOWEST_RATE_HZ = 1000;

  private final Source source;

  /** The rate of a source that is bare floats, or 0 for one with a header. */
  private final int bareRateHz;

  // These are set only on a fresh copy, before anyone else sees it.
  private int channel;
  private double speed = 1;
  private boolean unpadded;
  private boolean live;
  private int trustedRateHz = Integer.MAX_VALUE;
  private transient @Nullable FfmpegBatch batch;

  private Recording(Source source, int bareRateHz) {
    this.source = source;
    this.bareRateHz = bareRateHz;
  }

  private Recording copy() {
    try {
      return (Recording) clone();
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** What the system's default input hears. It can be read once, by a model that works live. */
  public static Recording microphone() {
    return of(new Microphone()).live();
  }

  /** An audio file. */
  public static Recording of(Path file) {
    return of(Source.of(file));
  }

  /** An audio file, wherever it lives. */
  public static Recording of(Source source) {
    return new Recording(source, 0);
  }

  /** A copy of mono samples whose full scale is 1. */
  public static Recording of(float[] samples, int rateHz) {
    return of("samples", samples, rateHz);
  }

  /** A copy of mono samples, with a name for messages and results. */
  public static Recording of(String name, float[] samples, int rateHz) {
    Limits.within("the rate", rateHz, LOWEST_RATE_HZ, Limits.RATE_HZ);
    Limits.within("the number of samples in memory", samples.length, 0, 500_000_000);
    ByteBuffer bytes = ByteBuffer.allocate(samples.length * Float.BYTES);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(samples);
    return new Recording(Source.of(name, bytes.array()), rateHz);
  }

  /** One channel alone, counted from 1, or the mean of all for 0. */
  public Recording withChannel(int number) {
    Limits.within("the channel", number, 0, Limits.CHANNELS);
    Recording copy = copy();
    copy.channel = number;
    return copy;
  }

  /** This played faster (above 1) or slower, which moves its pitch and formants too. */
  public Recording atSpeed(double factor) {
    InputException.require(
        factor >= 0.5 && factor <= 2, "the speed must be from 0.5 to 2, got %s", factor);
    Recording copy = copy();
    copy.speed = speed * factor;
    return copy;
  }

  /** This without digital silence at its two ends. Times then count from the first sound. */
  public Recording withoutPadding() {
    Recording copy = copy();
    copy.unpadded = true;
    return copy;
  }

  /** This for one last pass, in which a pipe is read as it is written and is not copied. */
  public Recording live() {
    Recording copy = copy();
    copy.live = source.isLive();
    return copy;
  }

  /**
   * This for a model that has learnt from rates as low as this, so that they need no warning.
   *
   * @hidden
   */
  @Internal
  public Recording trustedFrom(int rateHz) {
    Recording copy = copy();
    copy.trustedRateHz = rateHz;
    return copy;
  }

  /**
   * This as one of several files that are decoded together.
   *
   * @hidden
   */
  @Internal
  public Recording inBatch(@Nullable FfmpegBatch others) {
    Recording copy = copy();
    copy.batch = others;
    return copy;
  }

  /** Whether this came from {@link #live} and is a pipe. */
  public boolean isLive() {
    return live;
  }

  /** The name for messages and results. */
  public String name() {
    return source.name();
  }

  /** The rate, from the header. */
  public int rateHz() {
    try (Pcm pcm = open(Listener.SILENT)) {
      return pcm.format().rateHz();
    } catch (IOException e) {
      throw fault(e);
    }
  }

  /** Reads the whole recording and describes it. */
  public Description describe(Listener listener) {
    try (SampleBlocks spans = spans(0, SampleBlocks.Cut.BLOCKS, listener)) {
      return Description.of(spans);
    }
  }

  /** All the samples, in mono at this rate. */
  public float[] samples(int rateHz) {
    float[] all = new float[0];
    int count = 0;
    try (SampleBlocks spans = spans(rateHz, SampleBlocks.Cut.BLOCKS, Listener.SILENT)) {
      while (spans.hasNext()) {
        SampleBlock span = spans.next();
        InputException.require(
            count < 1 << 30, "%s: too long to hold in memory; cut it into parts", name());
        if (count + span.count() > all.length) {
          all = Arrays.copyOf(all, count + Math.max(span.count(), count / 2));
        }
        System.arraycopy(span.samples(), 0, all, count, span.count());
        count += span.count();
      }
    }
    return count == all.length ? all : Arrays.copyOf(all, count);
  }

  /**
   * Starts a pass in constant memory, in mono at this rate, or at its own for 0.
   *
   * @hidden
   */
  @Internal
  public SampleBlocks spans(int rateHz, SampleBlocks.Cut cut, Listener listener) {
    if (rateHz != 0) {
      Limits.within("the rate", rateHz, LOWEST_RATE_HZ, Limits.RATE_HZ);
    }
    ReadingLog log = new ReadingLog(name(), listener);
    Pcm pcm = open(log);
    int ownRateHz = pcm.format().rateHz();
    int targetHz = rateHz == 0 ? ownRateHz : rateHz;
    if (ownRateHz < 0.99 * speed * Math.min(targetHz, trustedRateHz)) {
      listener.warn(
          name()
              + ": recorded at "
              + Math.round(ownRateHz / speed)
              + " Hz, so it lacks the top of the band of a "
              + targetHz
              + " Hz model; results may be poor, so use a model of its own rate (`rate`)");
    }
    Downmix downmix = new Downmix(pcm.format(), channel);
    if (targetHz != ownRateHz && !RateFilter.converts(ownRateHz, targetHz)) {
      var converted = new OddRateStream(pcm, downmix, targetHz);
      pcm = new Pcm(pcm.container(), PcmFormat.monoFloats(targetHz), converted);
      downmix = new Downmix(pcm.format(), 0);
    }
    return new SampleBlocks(this, pcm, downmix, targetHz, cut, listener, log);
  }

  /**
   * Starts to cut clips in the original quality.
   *
   * @hidden
   */
  @Internal
  public Clips clips() {
    return new Clips(this);
  }

  /**
   * The size of the file, or 0 for a live pipe.
   *
   * @hidden
   */
  @Internal
  public long fileBytes() {
    return live ? 0 : source.size();
  }

  /**
   * Opens the samples as the file holds them.
   *
   * @hidden
   */
  @Internal
  public Pcm open(Listener listener) {
    return open(new ReadingLog(name(), listener));
  }

  private Pcm open(ReadingLog log) {
    try {
      Pcm pcm =
          bareRateHz > 0
              ? new Pcm("samples in memory", PcmFormat.monoFloats(bareRateHz), source.open())
              : Containers.open(source, live, batch, log);
      try {
        return altered(pcm);
      } catch (InputException e) {
        pcm.close();
        throw e;
      }
    } catch (IOException | InputException e) {
      throw fault(e);
    }
  }

  private Pcm altered(Pcm pcm) {
    if (channel > pcm.format().channels()) {
      throw InputException.of(
          "there is no channel %d, as the recording has %d; choose another `channel`",
          channel, pcm.format().channels());
    }
    PcmFormat format = pcm.format().withRate((int) Math.round(pcm.format().rateHz() * speed));
    return new Pcm(pcm.container(), format, unpadded ? new UnpaddedStream(pcm) : pcm.data());
  }

  /**
   * A failure to read, or a fault in what was read, under this recording's name.
   *
   * @hidden
   */
  @Internal
  public InputException fault(Exception cause) {
    return cause instanceof IOException failure
        ? source.failure(failure)
        : ((InputException) cause).in(name());
  }
}
