/**
 * Forced alignment to words and phones.
 *
 * <p>{@link dev.earmark.internal.align.PhoneHmms} give each phone three states, tied across
 * contexts by a tree. {@link dev.earmark.internal.align.PhoneTrainer} fits them to transcripts, and
 * {@link dev.earmark.internal.align.Aligner} applies them to a recording of any length. Scores are
 * natural logs of likelihoods, and times are frames until the last step.
 */
@NullMarked
package dev.earmark.internal.align;

import org.jspecify.annotations.NullMarked;
