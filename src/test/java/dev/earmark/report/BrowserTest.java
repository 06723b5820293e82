package dev.earmark.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.cli.Models;
import dev.earmark.cli.Run;
import dev.earmark.gmm.Mixture;
import dev.earmark.task.Earmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** What the page shows, and how it answers the mouse and the keyboard. */
class BrowserTest extends InChromium {
  /** The texts that have less contrast with what is behind them than WCAG's 4.5. */
  private static final String FAINT_TEXTS =
      """
      const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
      const light = colour => {
        pen.fillStyle = colour;
        pen.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data]
          .map(byte => byte / 255).map(v => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
      };
      const behind = node => {
        const colour = getComputedStyle(node).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? behind(node.parentElement) : colour;
      };
      return [...document.querySelectorAll("body *")]
        .filter(node => node.offsetWidth && [...node.childNodes].some(child => child.data?.trim()))
        .filter(node => Math.abs(Math.log(light(getComputedStyle(node).color) / light(behind(node)))) < Math.log(4.5))
        .map(node => node.textContent);
      """;

  @Test
  void everyLaneIsDrawnAndAClickPlaysJustThatSegment() {
    report("analyze", TAKE);
    assertThat(all(".lane canvas").stream().map(lane -> lane.getDomAttribute("aria-label")))
        .containsExactly(
            "Waveform",
            "Spectrogram",
            "HMM states",
            "Tags",
            "Reference",
            "Log-likelihood per frame",
            "Time");
    assertThat(all("canvas")).hasSize(9).allMatch(canvas -> colours(canvas) > 2);
    assertThat(all("#transitions tbody td")).hasSize(25);

    Map<String, String> word =
        Run.of("tag", TAKE, "--keep", "speech", "--format", "csv").rows().get(1);
    double start = Double.parseDouble(word.get("start"));
    double end = Double.parseDouble(word.get("end"));
    click("Tags", (start + end) / 2);
    assertThat(played()).containsExactly(new double[] {start, end}, within(0.001));
  }

  @Test
  void theTableSortsFiltersAndOpensARow() {
    report("analyze", "audio/words");
    all("#table th button").get(3).click();
    assertThat(texts("#table tbody td:nth-child(4)").stream().map(Double::valueOf).toList())
        .hasSize(40)
        .isSorted();
    all("#filter").get(0).sendKeys("stop/f");
    assertThat(all("#table tbody tr")).hasSize(4);
    all("#table tbody tr").get(0).click();
    assertThat(text("#recording")).startsWith("audio/words/stop/f");
    all("#zoom-in").get(0).click();
    assertThat(number("viewer.length / viewer.duration")).isCloseTo(0.5, within(1e-9));
  }

  @Test
  void theKeyboardAloneReachesEverything() {
    report("tag", "-m", Models.WORDS, "audio/takes", "audio/words");
    List<String> stops = new ArrayList<>();
    for (int presses = 0; presses < 40 && !stops.contains("components"); presses++) {
      press(Keys.TAB);
      stops.add(focus());
    }
    assertThat(stops)
        .containsSubsequence("play", "stage", "filter", "TR", "model-choice", "components")
        .containsOnlyOnce("TR");

    browser.navigate().refresh();
    tabTo("filter");
    press("take-");
    tabTo("TR");
    press(Keys.END, Keys.ARROW_UP);
    String name = browser.switchTo().activeElement().getText().split(" ", 2)[0];
    press(Keys.ENTER);
    assertThat(text("#recording")).isEqualTo(name);
    assertThat(focus()).isEqualTo("stage");

    Map<String, String> word =
        Run.of("tag", "-m", Models.WORDS, name, "--format", "csv").rows().get(1);
    press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT, Keys.SPACE);
    assertThat(text("#status")).startsWith("Tags: " + word.get("label") + ", 0:00.");
    double start = Double.parseDouble(word.get("start"));
    assertThat(played())
        .containsExactly(new double[] {start, Double.parseDouble(word.get("end"))}, within(0.001));
    press("++", Keys.ARROW_DOWN);
    assertThat(text("#status")).startsWith("Reference: " + word.get("label"));
    assertThat(number("viewer.length / viewer.duration")).isCloseTo(0.25, within(1e-9));
    assertThat(number("viewer.span.from")).isLessThan(start);
    press(Keys.END);
    assertThat(number("viewer.span.to")).isGreaterThan(6);
    press("0]");
    assertThat(text("#recording")).startsWith("audio/takes/").isNotEqualTo(name);
  }

  @Test
  void onAPhoneNothingIsHiddenAndBothThemesHaveContrast() {
    report("evaluate", "-m", Models.WORDS, "audio/words", "--threshold", "1");
    try {
      browser.executeCdpCommand(
          "Emulation.setDeviceMetricsOverride",
          Map.of("width", 400, "height", 800, "deviceScaleFactor", 1, "mobile", false));
      for (String theme : List.of("dark", "light")) {
        browser.executeCdpCommand(
            "Emulation.setEmulatedMedia",
            Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
        browser.navigate().refresh();
        assertThat(browser.executeScript(FAINT_TEXTS)).as(theme).isEqualTo(List.of());
      }
      assertThat(number("document.documentElement.scrollWidth")).isLessThanOrEqualTo(400);
      assertThat(
              number(
                  "most([...document.querySelectorAll('#table td, .components td')]"
                      + ".map(cell => cell.getBoundingClientRect().right))"))
          .isLessThanOrEqualTo(400);
      assertThat(text("#table tbody tr")).contains("audio/words/", "0:00.");
      assertThat(lane("Waveform").getSize().getWidth()).isGreaterThan(320);
    } finally {
      browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }
  }

  @Test
  void aFitSaysWhyItStoppedAndItsComponentsCanBeRead() {
    Path file = folder.resolve("model.json");
    report("fit", "audio/hello-world.wav", "-o", file, "--iterations", 2);
    assertThat(text("#ending")).contains("did not converge", "cap on iterations");
    report("fit", "audio/hello-world.wav", "-o", file);
    assertThat(text("#ending")).startsWith("Training converged");

    Mixture mixture = Earmark.load(file).describe().hmms().get(0).mixtures().get(1);
    all("#state-choice option").get(1).click();
    all("#dimension-choice option").get(2).click();
    List<WebElement> rows = all(".components tr.current");
    assertThat(rows).hasSize(mixture.components());
    for (int k = 0; k < rows.size(); k++) {
      double[] expected = {
        1, k, mixture.weights()[k], mixture.mean(k)[2], Math.sqrt(mixture.variance(k, 2))
      };
      assertThat(
              Stream.of(rows.get(k).getText().strip().split("\\s+"))
                  .mapToDouble(Double::parseDouble)
                  .toArray())
          .containsExactly(expected, within(0.01));
    }
    assertThat(
            all(".current .swatch").stream().map(swatch -> swatch.getCssValue("background-color")))
        .doesNotHaveDuplicates();
  }

  @Test
  void aConfusionCellListsItsClips() throws IOException {
    Path words = Path.of("audio/words").toAbsolutePath();
    Path list = folder.resolve("list.csv");
    Files.writeString(
        list,
        "file,label\n%1$s/no/f1.wav,no\n%1$s/no/f2.wav,yes\n%1$s/yes/f1.wav,yes\n"
            .formatted(words));
    report("evaluate", "-m", Models.WORDS, "--list", list);
    assertThat(texts("#confusion tbody td")).containsExactly("1", "", "1", "1");
    assertThat(texts("#model-choice option")).contains("yes", "stop");
    tabTo("TD");
    press(Keys.ARROW_DOWN, Keys.ENTER);
    assertThat(texts("#table tbody tr")).singleElement().asString().contains("no/f2.wav", "wrong");
    assertThat(text("#recording")).endsWith("no/f2.wav");
    all("#cell-filter").get(0).click();
    assertThat(all("#table tbody tr")).hasSize(3);
  }

  @Test
  void aKeyGoesToTheNextDifference() throws IOException {
    for (String name : List.of("right", "wrong")) {
      Files.copy(Path.of(TAKE), folder.resolve(name + ".wav"));
      String labels = Files.readString(Path.of("audio/takes/take-1.txt"));
      Files.writeString(
          folder.resolve(name + ".txt"),
          name.equals("wrong") ? labels.replace("yes", "no") : labels);
    }
    report("evaluate", "-m", Models.WORDS, folder);
    assertThat(texts("#transcripts dt")).containsExactly("Reference", "Answer");
    all("#confusion td[title^='no → yes']").get(0).click();
    assertThat(texts("#table tbody tr")).singleElement().asString().contains("wrong.wav");
    press("n");
    assertThat(text("#status")).startsWith("Differences: no → yes, 0:00.");
    press("n");
    assertThat(text("#status")).startsWith("Differences: no → yes, 0:05.");

    report(
        "evaluate",
        "-m",
        Models.WORDS,
        "--list",
        Files.writeString(
            folder.resolve("list.csv"),
            "file,text\n" + Path.of("audio/words/yes/f1.wav").toAbsolutePath() + ",yes stop\n"));
    assertThat(texts("#transcripts dd")).containsExactly("yes stop ", "yes ");
    assertThat(texts("#transcripts mark")).containsExactly("stop");
  }

  @Test
  void anAlignmentHasWordsPhonesPitchAndItsDoubts() {
    report("align", "audio/hello-world.wav", "--text", "Hello, spaghetti!");
    assertThat(all(".lane canvas").stream().map(lane -> lane.getDomAttribute("aria-label")))
        .containsSubsequence("Spectrogram and pitch", "Words", "Phones", "Doubted");
    assertThat(text("#transcripts dd")).isEqualTo("Hello, spaghetti!");
    assertThat(texts("#transcripts mark")).contains("spaghetti!");
    all("#marks button").get(0).click();
    assertThat(text("#status")).startsWith("Doubted: spaghetti");
    assertThat(played()[1]).isCloseTo(number("viewer.selected.end"), within(0.001));
  }

  @Test
  void namesAndLabelsStayTextAndFailedInputsAreListed() throws IOException {
    String markup = "<img src=x onerror=alert(1)>";
    Path sound = Files.copy(Path.of(TAKE), folder.resolve(markup + ".wav"));
    Files.writeString(folder.resolve(markup + ".txt"), "0\t1\t</script><b>é\n");
    Path broken = Files.writeString(folder.resolve(markup + "2.wav"), "RIFF");
    Run.of("tag", sound, broken, "--report", folder.resolve("tags.html"));
    open("tags.html");
    assertThat(text("#recording")).endsWith(markup + ".wav");
    click("Reference", 0.5);
    assertThat(text("#status")).startsWith("Reference: </script><b>é");
    assertThat(text("#failed li")).startsWith(broken + ": ");
    assertThat(all("img")).isEmpty();
  }

  private static String focus() {
    return (String)
        browser.executeScript("return document.activeElement.id || document.activeElement.tagName");
  }

  private static void tabTo(String stop) {
    for (int presses = 0; presses < 40 && !focus().equals(stop); presses++) {
      press(Keys.TAB);
    }
    assertThat(focus()).isEqualTo(stop);
  }
}
