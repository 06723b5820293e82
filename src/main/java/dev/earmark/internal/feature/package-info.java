/** The steps from samples to frames: filterbank, cepstra, levels and pitch. */
@NullMarked
package dev.earmark.internal.feature;

import org.jspecify.annotations.NullMarked;
