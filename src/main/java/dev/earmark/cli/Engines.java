package dev.earmark.cli;

import dev.earmark.task.Engine;

/** Opens the engine that the options ask for. */
final class Engines {
  private Engines() {}

  static Engine open(Arguments arguments) {
    return Engine.local();
  }
}
