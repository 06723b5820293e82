package dev.earmark.internal.align;

import java.util.ArrayList;
import java.util.List;

/**
 * One word of a path.
 *
 * @param first the index of its first step in the path
 * @param steps three for each phone
 */
record PathWord(Place.Said said, int first, List<Step> steps) {
  static List<PathWord> of(List<Step> path) {
    List<PathWord> words = new ArrayList<>();
    for (int index = 0; index < path.size(); index++) {
      Place.Said said = path.get(index).place().said();
      if (said != null && path.get(index).place().startsWord()) {
        int end = index + ContextTree.STATES * said.phones().length;
        if (end <= path.size()) {
          words.add(new PathWord(said, index, path.subList(index, end)));
        }
      }
    }
    return words;
  }

  int token() {
    return said.token();
  }

  int phones() {
    return said.phones().length;
  }

  List<Step> phone(int index) {
    return steps.subList(ContextTree.STATES * index, ContextTree.STATES * (index + 1));
  }

  /** The index of the step after its last. */
  int next() {
    return first + steps.size();
  }

  int start() {
    return steps.get(0).start();
  }

  int end() {
    return steps.get(steps.size() - 1).end();
  }

  int frames() {
    return end() - start();
  }

  /** Whether it has hardly more frames than it must, as a word has that was squeezed in. */
  boolean isHurried() {
    return frames() <= 1.1 * steps.size();
  }
}
