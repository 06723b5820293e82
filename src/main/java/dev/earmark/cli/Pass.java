package dev.earmark.cli;

import dev.earmark.corpus.Entry;
import dev.earmark.math.InputException;
import dev.earmark.task.Engine;
import dev.earmark.task.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** One pass over the inputs, which goes on past those that fail. */
record Pass(Engine engine, Console console, String stage) {
  /** Takes the result for one input. */
  interface Receiver<R> {
    void accept(Entry entry, R result) throws IOException;
  }

  /**
   * Runs the work in parallel and passes its results on in order. Returns the inputs that gave one.
   */
  <R> List<Entry> run(List<Entry> entries, Engine.Work<R> work, Receiver<R> receiver)
      throws IOException {
    List<Entry> good = new ArrayList<>();
    console.progress(stage, 0, entries.size() > 1 ? entries.size() : 0);
    // A lone input reports its own progress, which would be lost in an outcome.
    boolean alone = entries.size() == 1 && engine.isLocal();
    Iterator<Outcome<R>> outcomes = engine.map(alone ? List.of() : entries, work);
    for (int index = 0; index < entries.size(); index++) {
      R result;
      try {
        result = alone ? work.apply(entries.get(0), console) : outcomes.next().get(console);
      } catch (InputException fault) {
        console.failed(fault);
        continue;
      } finally {
        console.progress(stage, index + 1, entries.size());
      }
      receiver.accept(entries.get(index), result);
      good.add(entries.get(index));
      console.succeeded();
    }
    return good;
  }
}
