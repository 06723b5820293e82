package dev.earmark.corpus;

import java.io.Serializable;

/**
 * Something that one speaker says in a recording.
 *
 * @param start in seconds
 * @param end in seconds, or infinite for the end of the recording
 * @param text as it was typed, with its capitals and punctuation
 * @param channel the one that the speaker is on, counted from 1, or 0 for all
 */
public record Utterance(double start, double end, String text, String speaker, int channel)
    implements Serializable {}
