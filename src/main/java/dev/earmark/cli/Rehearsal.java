package dev.earmark.cli;

import dev.earmark.internal.kernel.VectorGate;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;

/**
 * Runs the commands once on a little noise, and the first again on the vector kernels. The launcher
 * lists the classes that this loads, and puts them in the class-data archive from which later runs
 * start.
 */
public final class Rehearsal {
  /** A word that starts with @ is a path in the scratch folder. */
  private static final List<String> LINES =
      List.of(
          "analyze @clips -o @out --iterations 2",
          "fit @clips --by-label -o @words.json --iterations 2 --config @options.toml",
          "score -m @out/model.json @clips --format csv",
          "score -m @words.json @clips/a/16000.wav",
          "classify -m @words.json --list @list.csv --format json",
          "align -m @words.json --list @list.csv",
          "align --list @list.csv --format textgrid -o @grids",
          "tag @clips/a/16000.wav",
          "features @clips -o @frames",
          "score -m @out/model.json @frames",
          "evaluate -m @words.json @clips",
          "inspect @clips",
          "--help");

  private Rehearsal() {}

  /** Takes no arguments. Exits with 0 if every command did. */
  public static void main(String[] none) throws IOException {
    System.setProperty("java.awt.headless", "true");
    Path folder = Files.createTempDirectory("earmark-");
    int worst;
    try {
      worst = run(folder);
      VectorGate.expect(VectorGate.Job.REHEARSAL, Long.MAX_VALUE);
      worst = Math.max(worst, run(folder, LINES.subList(0, 1)));
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
    System.exit(worst);
  }

  static int run(Path folder) throws IOException {
    writeNoise(folder.resolve("clips/a/16000.wav"), 16_000);
    writeNoise(folder.resolve("clips/b/44100.wav"), 44_100);
    Files.writeString(folder.resolve("list.csv"), "path,text\nclips/a/16000.wav,a\n");
    Files.writeString(folder.resolve("options.toml"), "states = 3\n");
    return run(folder, LINES);
  }

  private static int run(Path folder, List<String> lines) {
    int worst = 0;
    for (String line : lines) {
      List<String> words = new ArrayList<>();
      for (String word : line.split(" ", -1)) {
        words.add(word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word);
      }
      worst =
          Math.max(
              worst, Main.run(words, new Console(OutputStream.nullOutputStream(), System.err, 0)));
    }
    return worst;
  }

  private static void writeNoise(Path file, int rateHz) throws IOException {
    byte[] samples = new byte[2 * rateHz];
    new Random(rateHz).nextBytes(samples);
    var format = new AudioFormat(rateHz, 16, 1, true, false);
    Files.createDirectories(file.getParent());
    AudioSystem.write(
        new AudioInputStream(new ByteArrayInputStream(samples), format, rateHz),
        AudioFileFormat.Type.WAVE,
        file.toFile());
  }
}
