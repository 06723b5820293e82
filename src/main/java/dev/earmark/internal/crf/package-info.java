/** The CRF over frames: its scorers, its loss and its trainers. */
@NullMarked
package dev.earmark.internal.crf;

import org.jspecify.annotations.NullMarked;
