/** Graphs of HMMs, the statistics that add up over sequences, and the trainers. */
@NullMarked
package dev.earmark.internal.hmm;

import org.jspecify.annotations.NullMarked;
