package dev.earmark.internal.label;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.io.Source;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.Segment;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Label files as other tools wrote them. */
@Tag("data")
class PublicLabelFilesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          audacity_decimal_comma.txt | 2 | 43352.824046 | 43525.837661 | music
          audacity_empty_label.txt | 3 | 1 | 4 | music
          audacity_spinetail.txt | 18 | 0.101385 | 0.36752 | SP
          dscore_ref.rttm | 13 | 0 | 0.558 | speaker1
          htk_p225_001.lab | 15 | 0 | 0.085 | pau
          praat6_default.TextGrid | 1 | 0.00005 | 0.5 | café "x" ! y
          praat6_short_latin1.TextGrid | 1 | 0.00005 | 0.5 | café "x" ! y
          praat_the_north_wind_and_the_sun.short.utf16.TextGrid | 15 | 0.06834975785384344 | 0.08867687921858255 | ð
          praat_the_north_wind_and_the_sun.short.utf8.TextGrid | 15 | 0.06834975785384344 | 0.08867687921858255 | ð
          praat_the_north_wind_and_the_sun.utf16.TextGrid | 15 | 0.06834975785384344 | 0.08867687921858255 | ð
          praatio_bobby_phones_elan.TextGrid | 13 | 0.06469123242311078 | 0.08438971390281873 | B
          praatio_bobby_words_with_newlines_longfile.TextGrid | 4 | 0.06469123242311078 | 0.41156462585 | ""\"BOBBY
          praatio_mary.TextGrid | 14 | 0.3154201182247563 | 0.38526757369599995 | m
          pyannote_debug.train.rttm | 14 | 3.168 | 3.968 | MÉO069
          seconds_BASIC5000_0619_head_sec.lab | 1 | 0 | 0.3125 | xx^xx-sil+o=ts/A:
          xwaves_pop001.lab | 10 | 0 | 0.655 | _
          """)
  void theFirstRecordingIsRead(String name, int count, double start, double end, String label) {
    LabelFile file = read(name);
    String first = file.isAnonymous() ? name : file.recordings().get(0);
    List<Segment> segments = file.labelsOf(first).annotation().segments();
    assertThat(segments).hasSize(count);
    assertThat(segments.get(0).start()).isEqualTo(start);
    assertThat(segments.get(0).end()).isEqualTo(end);
    assertThat(segments.get(0).label()).startsWith(label);
  }

  @ParameterizedTest
  @CsvSource({"binary", "chronological"})
  void praatsOtherFormsAreRefusedByName(String form) {
    assertThatThrownBy(() -> read("praat6_" + form + ".TextGrid"))
        .hasMessageContaining("a " + form + " TextGrid");
  }

  private static LabelFile read(String name) {
    Path file = Path.of(System.getProperty("earmark.data"), "label-formats", name);
    return LabelFile.read(Source.of(file), LabelOptions.defaults());
  }
}
