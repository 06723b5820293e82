/**
 * Inference on a chain of states, for HMMs and CRFs alike. It sees only log scores: those of a
 * {@link dev.earmark.internal.chain.Graph} (start, edge, end), and node scores as {@code
 * [row][frame]} in padded rows. Minus infinity forbids.
 *
 * <p>{@link dev.earmark.internal.chain.Window} gives log Z and its gradient for training. {@link
 * dev.earmark.internal.chain.Filter}, {@link dev.earmark.internal.chain.Decoder} and {@link
 * dev.earmark.internal.chain.BestPaths} work on streams. {@link dev.earmark.internal.chain.Chain}
 * lays a short chain open, with edges that may vary by position.
 */
@NullMarked
package dev.earmark.internal.chain;

import org.jspecify.annotations.NullMarked;
