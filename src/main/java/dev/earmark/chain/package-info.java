/**
 * Inference on a chain of states, for HMMs and CRFs alike. It sees only log scores: those of a
 * {@link dev.earmark.chain.Graph} (start, edge, end), and node scores as {@code [row][frame]} in
 * padded rows. Minus infinity forbids.
 *
 * <p>{@link dev.earmark.chain.Window} gives log Z and its gradient for training. {@link
 * dev.earmark.chain.Filter}, {@link dev.earmark.chain.Decoder} and {@link
 * dev.earmark.chain.BestPaths} work on streams. {@link dev.earmark.chain.Chain} lays a short chain
 * open, with edges that may vary by position.
 */
@NullMarked
package dev.earmark.chain;

import org.jspecify.annotations.NullMarked;
