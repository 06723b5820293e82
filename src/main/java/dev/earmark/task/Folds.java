package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;

/** A corpus cut into parts, each of which is tested on a model fitted to the others. */
public final class Folds {
  private final List<Entry> entries;
  private final List<String> names;

  /** The name of each entry's fold. */
  private final List<String> membership;

  private Folds(Corpus corpus, List<String> names, List<String> membership) {
    this.entries = corpus.entries();
    this.names = names;
    this.membership = membership;
  }

  /** Leaves out each group in turn. */
  public static Folds byGroup(Corpus corpus) {
    List<String> groups = new ArrayList<>();
    for (Entry entry : corpus.entries()) {
      if (entry.group() == null) {
        throw InputException.of(
            "%s: it has no group; give a `list` with a group column, or a number of folds",
            entry.name());
      }
      groups.add(entry.group());
    }
    List<String> names = groups.stream().distinct().sorted().toList();
    InputException.require(
        names.size() > 1,
        "there is only one group, so none can be left out; give a number of folds");
    return new Folds(corpus, names, groups);
  }

  /**
   * Deals the recordings at random into folds, with each class spread evenly. Groups play no part.
   * The folds do not depend on the order of the inputs, and a file listed twice stays in one fold.
   */
  public static Folds random(Corpus corpus, int count, long seed) {
    List<Entry> entries = corpus.entries();
    Map<String, String> classes = new TreeMap<>();
    List<String> identities = new ArrayList<>();
    for (Entry entry : entries) {
      String identity =
          entry.source() != null ? entry.source().location() : "#" + identities.size();
      identities.add(identity);
      classes.putIfAbsent(identity, Objects.requireNonNullElse(entry.label(), ""));
    }
    InputException.require(
        count >= 2 && count <= classes.size(),
        "%d folds cannot be made of %d recordings; give from 2 to as many as there are recordings",
        count,
        classes.size());
    List<String> deck = new ArrayList<>(classes.keySet());
    Collections.shuffle(deck, new Random(seed));
    deck.sort(Comparator.comparing(classes::get));
    Map<String, String> dealt = new HashMap<>();
    deck.forEach(identity -> dealt.put(identity, String.valueOf(dealt.size() % count + 1)));
    List<String> names = deck.subList(0, count).stream().map(dealt::get).toList();
    return new Folds(corpus, names, identities.stream().map(dealt::get).toList());
  }

  /** The groups, or the numbers from 1. */
  public List<String> names() {
    return names;
  }

  /** The entries outside a fold, in their order. */
  public Corpus training(String fold) {
    return select(fold, false);
  }

  /** The entries in a fold, in their order. */
  public Corpus test(String fold) {
    return select(fold, true);
  }

  private Corpus select(String fold, boolean inside) {
    List<Entry> selected = new ArrayList<>();
    for (int index = 0; index < entries.size(); index++) {
      if (membership.get(index).equals(fold) == inside) {
        selected.add(entries.get(index));
      }
    }
    return Corpus.of(selected);
  }
}
