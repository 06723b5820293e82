package dev.earmark.internal.screen;

import java.io.Serializable;
import java.util.List;

/**
 * The part of a recording's {@link Profile} that needs no model, so that a fit can keep it beside
 * the frames.
 */
public record Acoustics(List<Traits> excerpts, Sound sound) implements Serializable {}
