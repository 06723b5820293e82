/**
 * Finds odd recordings. While a recording is scored, a {@link dev.earmark.internal.screen.Profiler}
 * measures its faults and describes each excerpt of about five seconds in several aspects. A {@link
 * dev.earmark.internal.screen.Reference} holds such descriptions of normal recordings, and judges a
 * profile by its distance to the nearest of them.
 */
@NullMarked
package dev.earmark.internal.screen;

import org.jspecify.annotations.NullMarked;
