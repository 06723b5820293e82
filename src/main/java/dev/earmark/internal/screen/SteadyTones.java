package dev.earmark.internal.screen;

import dev.earmark.screen.Finding;
import dev.earmark.screen.Stretch;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows one kind of tone, mains hum or the others, from block to block. It counts if it is loud
 * enough to notice, and lasts for half the recording or for ten seconds on end.
 */
final class SteadyTones {
  private static final double[] MAINS_HZ = {50, 60};

  /** Hum is known by one of its first so many harmonics. */
  private static final int TELLING_HARMONICS = 3;

  private static final double SAME_HZ = 2;
  private static final double LONG_SECONDS = 10;

  /** The least share of a block's power: 11 dB down for a low tone, and 25 for a higher one. */
  private static final double LEAST_LOW = 0.075;

  private static final double LEAST_HIGH = 0.003;

  /** The ear hears the mains' harmonics so much better than its fundamental. */
  private static final double HARMONIC_GAIN = 3;

  /** In a shorter recording, a tone may be a vowel. */
  private static final double SHORTEST_SECONDS = 1.5;

  private final Finding.Kind kind;
  private final Places places = new Places(0);

  // The run of blocks that holds the latest tone, and the longest so far.
  private @Nullable Run run;
  private @Nullable Run longest;

  /** The time in all the runs at the longest one's frequency. */
  private double seconds;

  private record Run(double hertz, double start, double end, double energy) {
    double seconds() {
      return end - start;
    }
  }

  SteadyTones(Finding.Kind kind) {
    this.kind = kind;
  }

  /** Takes the tones of the next block. */
  void add(List<Tone> tones, double start, double end) {
    Tone tone = kind == Finding.Kind.HUM ? hum(tones) : other(tones);
    if (run != null && (tone == null || Math.abs(tone.hertz() - run.hertz) > SAME_HZ)) {
      close(run);
      run = null;
    }
    if (tone != null) {
      double energy = tone.share() * (end - start);
      run =
          run == null
              ? new Run(tone.hertz(), start, end, energy)
              : new Run(run.hertz, run.start, end, run.energy + energy);
    }
  }

  private void close(Run ended) {
    if (longest == null || ended.seconds() > longest.seconds()) {
      seconds = longest != null && isSame(ended, longest) ? seconds : 0;
      longest = ended;
    }
    if (isSame(ended, longest)) {
      seconds += ended.seconds();
    }
    if (ended.seconds() >= LONG_SECONDS) {
      places.add(ended.start, ended.end, ended.energy);
    }
  }

  private static boolean isSame(Run one, Run other) {
    return Math.abs(one.hertz - other.hertz) <= SAME_HZ;
  }

  /** The harmonics of the mains together, or null. */
  private static @Nullable Tone hum(List<Tone> tones) {
    Tone hum = null;
    for (double mains : MAINS_HZ) {
      double share = 0;
      double heard = 0;
      for (Tone tone : tones) {
        boolean told = share > 0 || tone.hertz() < (TELLING_HARMONICS + 0.5) * mains;
        if (told && isHarmonic(tone, mains)) {
          share += tone.share();
          heard += tone.share() * (tone.hertz() < 1.5 * mains ? 1 : HARMONIC_GAIN);
        }
      }
      if (heard >= LEAST_LOW && (hum == null || share > hum.share())) {
        hum = new Tone(mains, share);
      }
    }
    return hum;
  }

  private static boolean isHarmonic(Tone tone, double mains) {
    double number = Math.rint(tone.hertz() / mains);
    return Math.abs(tone.hertz() - number * mains) <= 1 + 0.1 * number;
  }

  /** The tone that goes on from the last block, or else the loudest, of those that are not hum. */
  private @Nullable Tone other(List<Tone> tones) {
    Tone hum = hum(tones);
    Tone loudest = null;
    for (Tone tone : tones) {
      boolean mains = hum != null && isHarmonic(tone, hum.hertz());
      if (!mains && tone.share() >= (tone.hertz() < 200 ? LEAST_LOW : LEAST_HIGH)) {
        if (run != null && Math.abs(tone.hertz() - run.hertz) <= SAME_HZ) {
          return tone;
        }
        loudest = loudest == null || tone.share() > loudest.share() ? tone : loudest;
      }
    }
    return loudest;
  }

  /** The level of the longest run against the whole sound, after {@link #finding}. */
  double decibels() {
    return Math.min(0, Maths.decibels(longest == null ? 0 : longest.energy / longest.seconds()));
  }

  /** After the last block. */
  Optional<Finding> finding(double duration) {
    add(List.of(), duration, duration);
    boolean hum = kind == Finding.Kind.HUM;
    if (longest == null
        || (longest.seconds() < LONG_SECONDS && seconds < 0.5 * duration)
        || (!hum && duration < SHORTEST_SECONDS)) {
      return Optional.empty();
    }
    double decibels = decibels();
    String description =
        String.format(
            Locale.ROOT,
            "%s at %.0f Hz, %.0f dB below the whole sound",
            hum ? "mains hum" : "a steady tone",
            longest.hertz,
            Math.abs(decibels));
    List<Stretch> where =
        longest.seconds() < LONG_SECONDS
            ? List.of(new Stretch(longest.start, longest.end))
            : places.stretches();
    return Optional.of(new Finding(kind, hum ? decibels : longest.hertz, description, where));
  }
}
