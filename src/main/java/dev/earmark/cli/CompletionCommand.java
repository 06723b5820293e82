package dev.earmark.cli;

import dev.earmark.math.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Prints a shell's completion script, made from the option definitions. */
final class CompletionCommand implements Command {
  private static final String BASH =
      """
      _earmark() {
        local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} offers=
        if [ "$COMP_CWORD" -eq 1 ]; then
          offers='%s --help --version'
        else
          case "${COMP_WORDS[1]} $before $word" in
      %s    esac
        fi
        COMPREPLY=($(compgen -W "$offers" -- "$word"))
      }
      complete -o default -F _earmark earmark ./earmark
      """;

  @Override
  public Usage usage() {
    return new Usage(
        "bash|zsh|fish",
        "Print a script for shell completion",
        "Load it from your shell's start-up file.",
        "",
        List.of(),
        List.of("earmark completion bash >> ~/.bashrc", "earmark completion fish | source"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Console console = run.console();
    String script =
        switch (String.join(" ", arguments.operands())) {
          case "bash" -> bash();
          case "zsh" ->
              "autoload -U +X compinit bashcompinit && compinit && bashcompinit\n" + bash();
          case "fish" -> fish();
          default -> throw InputException.of("name one shell: bash, zsh or fish");
        };
    console.out().write(script);
  }

  private static String bash() {
    StringBuilder cases = new StringBuilder();
    for (String name : Commands.names()) {
      List<String> flags = new ArrayList<>();
      for (Option<?> option : Commands.named(name).usage().options()) {
        flags.add("--" + option.name());
        if (!option.choices().isEmpty()) {
          cases.append(bashCase("'" + name + " --" + option.name() + " '*", option.choices()));
        }
      }
      cases.append(bashCase("'" + name + " '*' -'*", flags));
    }
    return BASH.formatted(String.join(" ", Commands.names()), cases);
  }

  private static String bashCase(String pattern, List<String> offers) {
    return "      " + pattern + ") offers='" + String.join(" ", offers) + "' ;;\n";
  }

  private static String fish() {
    StringBuilder script = new StringBuilder();
    for (String name : Commands.names()) {
      Usage usage = Commands.named(name).usage();
      script.append("complete -c earmark -f -n __fish_use_subcommand -a ").append(name);
      script.append(fishDescription(usage.summary()));
      for (Option<?> option : usage.options()) {
        script.append("complete -c earmark -n '__fish_seen_subcommand_from ").append(name);
        script.append("' -l ").append(option.name());
        if (!option.choices().isEmpty()) {
          script.append(" -x -a '").append(String.join(" ", option.choices())).append('\'');
        } else if (option.kind() != Option.Kind.FLAG) {
          script.append(" -r");
        }
        script.append(fishDescription(option.help()));
      }
    }
    return script.toString();
  }

  private static String fishDescription(String text) {
    return " -d '" + text.replace("\\", "\\\\").replace("'", "\\'") + "'\n";
  }
}
