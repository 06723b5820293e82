/**
 * Linear-chain conditional random fields: over frames, with linear or hidden-network state scores
 * ({@link dev.earmark.internal.crf.Crf}), and over anything, with feature functions ({@link
 * dev.earmark.crf.FeatureCrf}). All inference is the {@code chain} package's.
 */
@NullMarked
package dev.earmark.crf;

import org.jspecify.annotations.NullMarked;
