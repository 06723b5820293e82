package dev.earmark.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.feature.MelBands;
import dev.earmark.feature.Normalisation;
import dev.earmark.internal.io.Json;
import dev.earmark.io.Source;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class FrontEndJsonTest {
  private static final String FORMAT_1 =
      """
      {"features": "fbank", "rate": 11025, "normalise": "peak", "subtract-mean": true,
       "noise-floor": 45, "window": 32, "hop": 8, "bands": 30, "low-frequency": 60,
       "high-frequency": 5000, "warp": 1.1, "cepstra": 12, "deltas": 1}
      """;

  private static FrontEnd read(String text) {
    return FrontEndJson.read(Json.read(Source.of("m.json", text.getBytes(StandardCharsets.UTF_8))));
  }

  @Test
  void keepsEveryOption() {
    var normalisation =
        new Normalisation(Normalisation.Level.PEAK, true, 45, Double.POSITIVE_INFINITY);
    var bands = new MelBands(30, 60, 5000, 1.1);
    var mel =
        new FrontEnd(
            FrontEndOptions.defaults()
                .withKind(Kind.FBANK)
                .withRateHz(11_025)
                .withFraming(32, 8)
                .withBands(bands)
                .withCepstra(12)
                .withDeltas(1)
                .withNormalisation(normalisation));
    var raw = new FrontEnd(FrontEndOptions.defaults().withKind(Kind.RAW).withRateHz(8000));
    assertThat(read(FORMAT_1)).isEqualTo(mel);
    assertThat(read(Json.text(mel.options().values()))).isEqualTo(mel);
    FrontEnd local = new FrontEnd(mel.options().withNormalisation(Normalisation.defaults()));
    assertThat(read(Json.text(local.options().values()))).isEqualTo(local);
    assertThat(read(Json.text(raw.options().values()))).isEqualTo(raw);
  }

  @Test
  void refusesByFileAndField() {
    assertThatThrownBy(() -> read(FORMAT_1.replace("\"hop\": 8,", "")))
        .hasMessageContainingAll("m.json", "hop");
    assertThatThrownBy(() -> read(FORMAT_1.replace("5000", "9000")))
        .hasMessageContainingAll("m.json", "half the rate");
  }
}
