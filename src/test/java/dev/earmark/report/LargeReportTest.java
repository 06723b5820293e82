package dev.earmark.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.cli.Run;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The page on more than it can hold. */
class LargeReportTest extends InChromium {
  @Test
  void anHourIsTrueAtAnyZoomAndPlaysToItsEndOrSaysWhyNot() throws Exception {
    Path hour = repeated("an hour #1.wav", 3600);
    Path model = folder.resolve("model.json");
    Run.of("fit", TAKE, "-o", model, "--states", 3).ok();
    List<Map<String, String>> path =
        Run.of("tag", "-m", model, hour, "--format", "csv", "--report", folder.resolve("page.html"))
            .ok()
            .rows();
    assertThat(Files.size(folder.resolve("page.html"))).isLessThan(20_000_000);
    open("page.html");
    assertThat(number("viewer.lane.segments.length")).isEqualTo(path.size());
    assertThat(texts(".lane small")).contains("means of each 80 ms");

    Map<String, String> late =
        path.stream()
            .filter(row -> time(row, "start") > 3500 && time(row, "end") - time(row, "start") > 0.3)
            .findFirst()
            .orElseThrow();
    browser.executeScript("viewer.look(3499, 10)");
    click("HMM states", time(late, "start") + 0.1);
    assertThat(text("#status")).contains("state " + late.get("label") + ", 58:2");
    double[] played = played();
    assertThat(played[0]).isCloseTo(time(late, "start"), within(0.001));
    assertThat(played[1]).isBetween(time(late, "end") - 0.001, time(late, "end") + 0.5);

    click("Waveform", 3505);
    new Actions(browser).dragAndDropBy(lane("Waveform"), 500, 0).perform();
    double panned = number("viewer.span.from");
    waitFor("viewer.player.time > viewer.span.to + 0.2");
    assertThat(number("viewer.span.from")).isEqualTo(panned).isLessThan(3496);

    Files.delete(hour);
    browser.navigate().refresh();
    click("Waveform", 3000);
    waitFor("byId('status').textContent");
    assertThat(text("#status")).contains("not in the page", "an hour #1.wav", "may have moved");
    click("Waveform", 300);
    waitFor("viewer.player.time > 300");
    assertThat(browser.manage().logs().get("browser").getAll())
        .allMatch(entry -> entry.getMessage().contains("FILE_NOT_FOUND"));
  }

  @Test
  void soundThatNoBrowserReadsIsExplained() throws Exception {
    report("tag", repeated("long.aiff", 1200));
    click("Waveform", 1190);
    assertThat(text("#status")).contains("not in the page", ".aiff", "convert it to WAV or FLAC");
    assertThat(browser.executeScript("return player.paused")).isEqualTo(true);
  }

  @Test
  void eachOfThreeThousandClipsOpensAndPlays() throws IOException {
    report("tag", Path.of(System.getProperty("earmark.data"), "digits"));
    assertThat(Files.size(folder.resolve("page.html"))).isLessThan(20_000_000);
    assertThat(number("results.rows.length")).isEqualTo(3000);
    assertThat(number("results.rows.filter(row => row.flag).length"))
        .isEqualTo(number("report.facts.Outliers"));
    assertThat(text("#left-out")).contains("2,700 of the 3,000");

    String undrawn =
        (String)
            browser.executeScript(
                "return results.rows.find(row => !report.drawn.includes(row.index)).cells[0]");
    all("#filter").get(0).sendKeys(undrawn);
    all("#table tbody tr").get(0).click();
    assertThat(text("#notes")).contains("no room");
    press(Keys.HOME, Keys.SPACE);
    assertThat(played()[1]).isGreaterThanOrEqualTo(number("viewer.selected.end") - 0.001);
  }

  private Path repeated(String name, int seconds) throws Exception {
    Path file = folder.resolve(name);
    long repeats =
        (long) (seconds / Recording.of(Path.of(TAKE)).describe(Listener.SILENT).seconds());
    assertThat(
            new ProcessBuilder("sox", TAKE, file.toString(), "repeat", "" + repeats)
                .start()
                .waitFor())
        .isZero();
    return file;
  }

  private static double time(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }
}
