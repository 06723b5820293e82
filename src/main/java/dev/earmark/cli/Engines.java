package dev.earmark.cli;

import dev.earmark.io.Source;
import dev.earmark.task.Engine;

/** Opens the engine that the options ask for. */
final class Engines {
  private Engines() {}

  /** The file or folder that a user means by a path. */
  static Source source(Arguments arguments, String path) {
    return Source.parse(path);
  }

  static Engine open(Arguments arguments) {
    return Engine.local();
  }
}
