/**
 * Gaussian mixtures: the model, its log densities, the statistics that add up over frames, and the
 * two ways to learn from them, by re-estimation and by gradient. Indices are k for a component, g
 * for one among all states, d and e for dimensions, and t for a frame.
 */
@NullMarked
package dev.earmark.gmm;

import org.jspecify.annotations.NullMarked;
