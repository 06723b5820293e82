package dev.earmark.internal.chain;

/**
 * The frames from {@code start} up to {@code end} that a path spends on one label.
 *
 * @param confidence the label's posterior probability, averaged over those frames
 */
public record Span(long start, long end, int label, double confidence) {}
