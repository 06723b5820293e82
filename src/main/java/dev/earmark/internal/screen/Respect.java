package dev.earmark.internal.screen;

import java.util.List;

/** A group of aspects in which a recording can be unusual, even if it is ordinary in the rest. */
enum Respect {
  SPECTRUM("its spectrum"),
  DYNAMICS("its dynamics"),
  MOVEMENT("how its sound moves"),
  /** The only one that a frame matrix has. */
  MODEL("how it fits the model"),
  /** All the others together. */
  WHOLE("");

  static final List<Respect> ALL = List.of(values());

  /** What people are told is odd. */
  final String phrase;

  Respect(String phrase) {
    this.phrase = phrase;
  }

  /** Its place in arrays. */
  @SuppressWarnings("EnumOrdinal")
  int index() {
    return ordinal();
  }
}
