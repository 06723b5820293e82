package dev.earmark.internal.label;

import java.util.List;

/** How one {@link LabelFormat} is told from the others and read. It has no state. */
public abstract class LabelSyntax {
  private final String title;
  private final String help;
  final List<String> extensions;

  LabelSyntax(String title, String help, String... extensions) {
    this.title = title;
    this.help = help;
    this.extensions = List.of(extensions);
  }

  public String title() {
    return title;
  }

  public String help() {
    return help;
  }

  public List<String> extensions() {
    return extensions;
  }

  public boolean holdsMany() {
    return false;
  }

  public boolean holdsTiers() {
    return false;
  }

  /** Whether the content marks a file as this format. Without a mark, the extension decides. */
  boolean recognises(LabelText file) {
    return false;
  }

  abstract void read(LabelText file, ParsedLabels labels);
}
