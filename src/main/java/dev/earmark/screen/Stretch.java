package dev.earmark.screen;

import java.io.Serializable;

/** A part of a recording, in seconds; for a frame matrix, in frames. */
public record Stretch(double start, double end) implements Serializable {}
