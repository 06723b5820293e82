package dev.earmark.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.cli.Models;
import dev.earmark.cli.Run;
import dev.earmark.math.Listener;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The page in headless Chromium, which must be on the PATH with its driver. */
@Tag("browser")
class BrowserTest {
  private static final String TAKE = "audio/takes/take-1.wav";
  private static ChromeDriver browser;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    ChromeOptions options = new ChromeOptions().setBinary(onPath("chromium"));
    options.addArguments(
        "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--mute-audio");
    options.addArguments(
        "--disable-background-networking", "--disable-component-update", "--disable-sync");
    options.addArguments("--window-size=1280,1400");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Chromium does not start as root otherwise.
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
  }

  @AfterAll
  static void stop() {
    browser.quit();
  }

  @AfterEach
  void theConsoleHasNoErrors() {
    assertThat(browser.manage().logs().get("browser").getAll())
        .noneMatch(entry -> entry.getLevel().equals(Level.SEVERE));
  }

  @Test
  void everyLaneIsDrawnAndAClickPlaysJustThatSegment() {
    Run.of("analyze", TAKE, "-o", folder).ok();
    open("report.html");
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
    assertThat(all("#transitions td")).hasSize(25);

    Map<String, String> word =
        Run.of("tag", TAKE, "--keep", "speech", "--format", "csv").rows().get(1);
    double start = Double.parseDouble(word.get("start"));
    double end = Double.parseDouble(word.get("end"));
    double seconds = Recording.of(Path.of(TAKE)).describe(Listener.SILENT).seconds();
    WebElement tags = all("canvas[aria-label=Tags]").get(0);
    int fromMiddle = (int) (((start + end) / 2 / seconds - 0.5) * tags.getSize().getWidth());
    new Actions(browser).moveToElement(tags, fromMiddle, 0).click().perform();
    waitFor("player.paused && player.played.length > 0");
    assertThat(number("player.played.start(0)")).isCloseTo(start, within(0.001));
    assertThat(number("player.played.end(0)")).isBetween(end - 0.001, end + 0.5);
    assertThat(number("player.duration")).isCloseTo(seconds, within(0.01));
  }

  @Test
  void theTableSortsFiltersAndOpensARow() {
    Run.of("analyze", "audio/words", "-o", folder).ok();
    open("report.html");
    all("#table th button").get(4).click();
    assertThat(texts("#table td:nth-child(5)").stream().map(Double::valueOf).toList())
        .hasSize(40)
        .isSorted();
    all("#filter").get(0).sendKeys("stop/f");
    assertThat(all("#table tbody tr")).hasSize(4);
    all("#table tbody tr").get(0).click();
    assertThat(all("#recording").get(0).getText()).startsWith("audio/words/stop/f");
    all("#zoom-in").get(0).click();
    assertThat(number("(viewer.span.to - viewer.span.from) / viewer.view.duration"))
        .isCloseTo(0.5, within(1e-9));
  }

  @Test
  void namesAndLabelsStayText() throws IOException {
    String markup = "<img src=x onerror=alert(1)>";
    Path sound = Files.copy(Path.of(TAKE), folder.resolve(markup + ".wav"));
    Files.writeString(folder.resolve(markup + ".txt"), "0\t1\t</script><b>é\n");
    Run.of("tag", sound, "--report", folder.resolve("tags.html")).ok();
    open("tags.html");
    assertThat(all("#recording").get(0).getText()).endsWith(markup + ".wav");
    assertThat(browser.executeScript("return viewer.view.tracks.at(-1).labels[0]"))
        .isEqualTo("</script><b>é");
    assertThat(all("img")).isEmpty();
  }

  @Test
  void anEvaluationShowsItsConfusionMatrixAndEachWordsModel() {
    Run.of("evaluate", "-m", Models.WORDS, "audio/words", "--report", folder.resolve("words.html"))
        .ok();
    open("words.html");
    assertThat(
            texts("#confusion td").stream()
                .filter(text -> !text.isEmpty())
                .mapToInt(Integer::parseInt)
                .sum())
        .isEqualTo(40);
    assertThat(texts("#model-choice option")).contains("yes", "stop");
  }

  @Test
  void anHourStaysUnderTwentyMegabytesAndPlaysToItsEnd() throws Exception {
    Path hour = folder.resolve("an hour #1.wav");
    long repeats = (long) (3600 / Recording.of(Path.of(TAKE)).describe(Listener.SILENT).seconds());
    assertThat(
            new ProcessBuilder("sox", TAKE, hour.toString(), "repeat", "" + repeats)
                .start()
                .waitFor())
        .isZero();
    Run.of("analyze", hour, "-o", folder.resolve("out"), "--iterations", 2).ok();
    assertThat(Files.size(folder.resolve("out/report.html"))).isLessThan(20_000_000);
    open("out/report.html");
    assertThat(all("#left-out").get(0).getText()).contains("sound after its first");
    waitFor("player.duration > 3599");

    Files.delete(hour);
    browser.navigate().refresh();
    waitFor("player.duration > 600 && player.duration < 3000");
    assertThat(all("#viewer-hint").get(0).getText()).contains("Only the first");
    assertThat(browser.manage().logs().get("browser").getAll())
        .allMatch(entry -> entry.getMessage().contains("FILE_NOT_FOUND"));
  }

  @Test
  void threeThousandClipsStayUnderTwentyMegabytes() throws IOException {
    Run.of(
            "analyze",
            Path.of(System.getProperty("earmark.data"), "digits"),
            "-o",
            folder,
            "--iterations",
            2)
        .ok();
    assertThat(Files.size(folder.resolve("report.html"))).isLessThan(20_000_000);
    open("report.html");
    assertThat(number("report.table.rows.length")).isEqualTo(3000);
    assertThat(all("#left-out").get(0).getText()).contains("2,700 of the 3,000");
  }

  private void open(String page) {
    browser.get(folder.resolve(page).toUri().toString());
  }

  private static List<WebElement> all(String selector) {
    return browser.findElements(By.cssSelector(selector));
  }

  private static List<String> texts(String selector) {
    return all(selector).stream().map(element -> element.getDomProperty("textContent")).toList();
  }

  private static double number(String expression) {
    return ((Number) browser.executeScript("return " + expression)).doubleValue();
  }

  private static long colours(WebElement canvas) {
    String script =
        "const c = arguments[0], image = c.getContext('2d').getImageData(0, 0, c.width, c.height);";
    return (Long)
        browser.executeScript(
            script + "return new Set(new Uint32Array(image.data.buffer)).size", canvas);
  }

  /** The driver gives a script 30 seconds. */
  private static void waitFor(String condition) {
    browser.executeAsyncScript(
        "const poll = () => (" + condition + ") ? arguments[0]() : setTimeout(poll, 20); poll()");
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(place -> new File(place, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(program + " is not on the PATH"));
  }
}
