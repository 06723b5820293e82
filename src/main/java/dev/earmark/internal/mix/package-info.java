/** Random rooms, microphones and background sound, mixed into recordings to train on. */
@NullMarked
package dev.earmark.internal.mix;

import org.jspecify.annotations.NullMarked;
