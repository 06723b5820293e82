package dev.earmark.internal.audio;

import java.io.InputStream;
import java.lang.reflect.Proxy;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.DataLine;
import javax.sound.sampled.Line;
import javax.sound.sampled.Mixer;
import javax.sound.sampled.TargetDataLine;
import javax.sound.sampled.spi.MixerProvider;

/**
 * Gives javax.sound a microphone of 48 kHz that plays prepared samples, while a test has set some.
 */
public final class PretendMixers extends MixerProvider {
  /** Mono, 16 bits, little-endian. */
  public static final InheritableThreadLocal<InputStream> SOUND = new InheritableThreadLocal<>();

  private static final Mixer.Info INFO = new Mixer.Info("pretend", "", "", "") {};
  private static final Line.Info LINE =
      new DataLine.Info(TargetDataLine.class, new AudioFormat(48_000, 16, 1, true, false));

  @Override
  public Mixer.Info[] getMixerInfo() {
    return SOUND.get() == null ? new Mixer.Info[0] : new Mixer.Info[] {INFO};
  }

  @Override
  public Mixer getMixer(Mixer.Info info) {
    InputStream sound = SOUND.get();
    if (sound == null) {
      throw new IllegalArgumentException("no such mixer");
    }
    return (Mixer)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Mixer.class, TargetDataLine.class},
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "isLineSupported" -> ((Line.Info) arguments[0]).matches(LINE);
                  case "getLine" -> self;
                  case "getMaxLines" -> 1;
                  case "read" ->
                      sound.readNBytes(
                          (byte[]) arguments[0], (int) arguments[1], (int) arguments[2]);
                  default -> null;
                });
  }
}
