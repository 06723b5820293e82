/** Sequences packed for training, the shards that hold them, and the limits of size. */
@NullMarked
package dev.earmark.internal.math;

import org.jspecify.annotations.NullMarked;
