package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.task.Engine;
import java.io.IOException;
import java.util.List;

/** One pass over the inputs, which goes on past those that fail. */
record Pass(Engine engine, Console console, String stage) {
  <R> List<Entry> run(List<Entry> entries, Engine.Work<R> work, Console.Receiver<R> receiver)
      throws IOException {
    return console.each(engine.run(stage, Corpus.of(entries), work, console), receiver);
  }
}
