package dev.earmark.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The shell examples in the manual. Blocks fenced as {@code sh} or {@code console} need only {@code
 * audio/}, and are run. Blocks fenced as {@code bash} need more, and are only parsed.
 */
final class Examples {
  /** A fenced block, with continued lines joined. */
  record Block(String language, List<String> lines) {
    boolean isRunnable() {
      return !language.equals("bash");
    }

    List<String> commands() {
      return language.equals("console")
          ? lines.stream().filter(line -> line.startsWith("$ ")).map(l -> l.substring(2)).toList()
          : lines;
    }

    List<String> shownOutput() {
      return lines.stream()
          .filter(line -> language.equals("console") && !line.startsWith("$ "))
          .filter(line -> !line.isBlank() && !line.strip().equals("..."))
          .toList();
    }
  }

  private static final Pattern FENCED =
      Pattern.compile("^ *```(sh|bash|console)\\R(.*?)^ *```", Pattern.DOTALL | Pattern.MULTILINE);
  private static final Pattern CALL =
      Pattern.compile("(?:^|[\\s|])(?:\\./|bin/)?earmark +([a-z][^|>#;&]*)");
  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|\\S)+");

  private Examples() {}

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      return Stream.concat(Stream.of(Path.of("README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md") && Files.exists(page))
          .toList();
    }
  }

  static List<Block> in(Path page) throws IOException {
    return FENCED
        .matcher(Files.readString(page))
        .results()
        .map(
            found ->
                new Block(
                    found.group(1),
                    found.group(2).replaceAll("\\\\\\R", " ").stripIndent().lines().toList()))
        .toList();
  }

  /** The words after each {@code earmark} in a shell line. */
  static List<List<String>> calls(String line) {
    List<List<String>> calls = new ArrayList<>();
    for (var call : CALL.matcher(line.replaceAll("(^|\\s)#.*", "")).results().toList()) {
      var words = WORD.matcher(call.group(1)).results();
      calls.add(words.map(word -> word.group().replaceAll("['\"]", "")).toList());
    }
    return calls;
  }
}
