package dev.earmark.internal.label;

/** How one {@link LabelFormat} is told from the others and read. It has no state. */
public abstract class LabelSyntax {
  /** Whether the content marks a file as this format. Without a mark, the extension decides. */
  boolean recognises(LabelText file) {
    return false;
  }

  abstract void read(LabelText file, ParsedLabels labels);
}
