package dev.earmark.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.earmark.cli.Run;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Tests of the page in headless Chromium, which must be on the PATH with its driver. */
@Tag("browser")
abstract class InChromium {
  static final String TAKE = "audio/takes/take-1.wav";
  static ChromeDriver browser;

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

  void open(String page) {
    browser.get(folder.resolve(page).toUri().toString());
  }

  /** Runs a command with a report, and opens that. */
  void report(Object... command) {
    Run.of(
            Stream.concat(Stream.of(command), Stream.of("--report", folder.resolve("page.html")))
                .toArray())
        .ok();
    open("page.html");
  }

  static void press(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  static String text(String selector) {
    return all(selector).get(0).getText();
  }

  static WebElement lane(String name) {
    return all("canvas[aria-label='" + name + "']").get(0);
  }

  /** Clicks a lane at a time that is in sight. */
  static void click(String name, double time) {
    double share = number("(" + time + " - viewer.span.from) / viewer.length");
    new Actions(browser)
        .moveToElement(lane(name), (int) ((share - 0.5) * lane(name).getSize().getWidth()), 0)
        .click()
        .perform();
  }

  /** Waits for the sound to stop, and returns the times in the recording that were played. */
  static double[] played() {
    waitFor("player.paused && player.played.length > 0");
    return new double[] {
      number("viewer.player.offset + player.played.start(0)"),
      number("viewer.player.offset + player.played.end(0)")
    };
  }

  static List<WebElement> all(String selector) {
    return browser.findElements(By.cssSelector(selector));
  }

  static List<String> texts(String selector) {
    return all(selector).stream().map(element -> element.getDomProperty("textContent")).toList();
  }

  static double number(String expression) {
    return ((Number) browser.executeScript("return " + expression)).doubleValue();
  }

  static long colours(WebElement canvas) {
    String script =
        "const c = arguments[0], image = c.getContext('2d').getImageData(0, 0, c.width, c.height);";
    return (Long)
        browser.executeScript(
            script + "return new Set(new Uint32Array(image.data.buffer)).size", canvas);
  }

  /** The driver gives a script 30 seconds. */
  static void waitFor(String condition) {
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
