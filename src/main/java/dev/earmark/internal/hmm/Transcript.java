package dev.earmark.internal.hmm;

import java.io.Serializable;
import java.util.List;

/**
 * The labels that a sequence holds, in order. With none, it is all silence.
 *
 * @param pauses whether silence may come before, between and after them
 */
public record Transcript(List<String> labels, boolean pauses) implements Serializable {
  /** What every sequence of a lone HMM holds. */
  public static final Transcript LONE = new Transcript(List.of(""), false);

  /** Nothing but silence. */
  public static final Transcript SILENCE = new Transcript(List.of(), false);

  /** Copies the labels. */
  public Transcript {
    labels = List.copyOf(labels);
  }
}
