package dev.earmark.internal.screen;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A bounded sample of a corpus's passages, from which a {@link Reference} is made. Samples merge,
 * and the result depends neither on the order of the recordings nor on their names.
 */
public final class Candidates implements Serializable {
  private static final long serialVersionUID = 1;

  static final int MOST = 256;

  /** The sample of no recordings. */
  public static final Candidates NONE = new Candidates(List.of());

  /**
   * A passage of a recording, with its first excerpt. Every recording's first turn comes before any
   * second one, so long recordings do not crowd out short ones.
   */
  record Candidate(
      long key, int turn, Profile.Passage passage, Traits excerpt, @Nullable Sound sound)
      implements Serializable, Comparable<Candidate> {
    @Override
    public int compareTo(Candidate other) {
      return turn != other.turn ? Integer.compare(turn, other.turn) : Long.compare(key, other.key);
    }
  }

  final List<Candidate> list;

  private Candidates(List<Candidate> list) {
    this.list = list;
  }

  /** The sample of one recording. */
  public static Candidates of(Profile profile) {
    List<Profile.Passage> passages = profile.passages();
    Collections.shuffle(passages, new Random(profile.key()));
    List<Candidate> list = new ArrayList<>();
    for (int turn = 0; turn < Math.min(MOST, passages.size()); turn++) {
      Profile.Passage passage = passages.get(turn);
      list.add(
          new Candidate(
              profile.key(),
              turn,
              passage,
              profile.excerpts().get(passage.from()),
              profile.sound()));
    }
    return new Candidates(list);
  }

  /** The sample of both corpora. Copies of one recording count once. */
  public Candidates plus(Candidates other) {
    TreeSet<Candidate> both = new TreeSet<>(list);
    both.addAll(other.list);
    return new Candidates(both.stream().limit(MOST).toList());
  }
}
