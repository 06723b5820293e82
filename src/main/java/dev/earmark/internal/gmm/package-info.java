/** The densities of Gaussian mixtures, their statistics and their floors. */
@NullMarked
package dev.earmark.internal.gmm;

import org.jspecify.annotations.NullMarked;
