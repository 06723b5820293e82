package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Keeps the manual true to the option definitions. */
class ManualTest {
  private static final Path PAGE = Path.of("docs/commands.md");
  private static final String MARK =
      "<!-- The rest is generated: mvn test -Dtest=ManualTest -Dearmark.rewrite=true -->\n";

  @Test
  void theCommandsPageIsMadeFromTheDefinitions() throws IOException {
    String page = Files.readString(PAGE).replace("\r\n", "\n");
    String expected = page.substring(0, page.indexOf(MARK)) + MARK + reference();
    if (Boolean.getBoolean("earmark.rewrite")) {
      Files.writeString(PAGE, expected);
    } else {
      assertThat(page.lines()).as(MARK).containsExactlyElementsOf(expected.lines().toList());
    }
  }

  @Test
  void everyExampleUsesOptionsThatExist() throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path page : Examples.pages()) {
      Examples.in(page).forEach(block -> lines.addAll(block.commands()));
    }
    assertThat(lines).hasSizeGreaterThan(Commands.names().size());
    for (String line : lines) {
      for (List<String> words : Examples.calls(line)) {
        assertThatCode(() -> parse(words)).as(line).doesNotThrowAnyException();
      }
    }
  }

  /** Leaves out config files, which may be the reader's own, and the shell's variables. */
  private static void parse(List<String> words) {
    List<String> rest = new ArrayList<>();
    for (String word : words.subList(1, words.size())) {
      rest.add(word.contains("$") ? "1" : word);
    }
    for (int at = rest.indexOf("--config"); at >= 0; at = rest.indexOf("--config")) {
      rest.subList(at, at + 2).clear();
    }
    new ArgumentParser(words.get(0), Commands.named(words.get(0)).usage().options()).parse(rest);
  }

  /** A group that several commands share stands once, at the end. */
  private static String reference() {
    Map<OptionGroup, Integer> uses = new LinkedHashMap<>();
    for (String name : Commands.names()) {
      Commands.named(name).usage().groups().forEach(group -> uses.merge(group, 1, Integer::sum));
    }
    StringBuilder text = new StringBuilder();
    for (String name : Commands.names()) {
      Usage usage = Commands.named(name).usage();
      text.append("\n## %s\n\n`earmark %s %s`\n\n".formatted(name, name, usage.synopsis()));
      text.append(prose(usage.summary() + ". " + usage.details())).append("\n\n```bash\n");
      text.append(String.join("\n", usage.examples())).append("\n```\n");
      List<Option<?>> own = new ArrayList<>();
      List<String> links = new ArrayList<>();
      for (OptionGroup group : usage.groups()) {
        if (uses.get(group) == 1) {
          own.addAll(group.options());
        } else {
          String anchor = group.title().toLowerCase(Locale.ROOT).replace(' ', '-');
          links.add("[%s](#%s)".formatted(group.title(), anchor));
        }
      }
      text.append(table(own));
      text.append(links.isEmpty() ? "" : "\nAlso: " + String.join(", ", links) + ".\n");
    }
    uses.put(CommonOptions.GROUP, 2);
    uses.forEach(
        (group, count) ->
            text.append(count > 1 ? "\n## " + group.title() + "\n" + table(group.options()) : ""));
    return text.toString();
  }

  private static String table(List<Option<?>> options) {
    StringBuilder rows = new StringBuilder();
    for (Option<?> option : options) {
      String synopsis = option.synopsis().replace("|", "\\|");
      rows.append("| `%s` | %s |\n".formatted(synopsis, prose(option.description())));
    }
    return options.isEmpty() ? "" : "\n| Option | Meaning |\n|---|---|\n" + rows;
  }

  private static String prose(String text) {
    return text.strip()
        .replaceAll("\\s+", " ")
        .replaceAll("[|*<]", "\\\\$0")
        .replaceAll("--[a-z][a-z0-9-]*", "`$0`");
  }
}
