/** Decoding: containers, sample formats, channels, resampling and clips. */
@NullMarked
package dev.earmark.internal.audio;

import org.jspecify.annotations.NullMarked;
