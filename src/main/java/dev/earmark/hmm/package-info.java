/**
 * GMM-HMMs, alone or one for each label: the immutable models, the graphs made from them, the
 * statistics that add up over sequences, and the trainers.
 */
@NullMarked
package dev.earmark.hmm;

import org.jspecify.annotations.NullMarked;
