/**
 * From recordings to frames: framing, mel bands, cepstra, deltas and normalisation, and the one
 * place where frames and seconds are converted.
 */
@NullMarked
package dev.earmark.feature;

import org.jspecify.annotations.NullMarked;
