/** Frame matrices, sequences packed for training, the parallel fold, and the input-error type. */
@NullMarked
package dev.earmark.math;

import org.jspecify.annotations.NullMarked;
