package dev.earmark.internal.screen;

/**
 * A steady sine.
 *
 * @param share its power as a share of its block's
 */
record Tone(double hertz, double share) {}
