package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.corpus.Utterance;
import dev.earmark.internal.align.SpeakerStatistics;
import dev.earmark.internal.align.Turn;
import dev.earmark.math.Listener;
import dev.earmark.model.Alignment;
import dev.earmark.model.PhoneModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Aligns a corpus with phone models, adapted to each speaker over that speaker's recordings.
 *
 * <pre>{@code
 * for (Result<Alignment> result : Aligning.with(Earmark.aligner()).align(corpus, Listener.SILENT)) {
 *   System.out.println(result.entry().name() + ": " + result.get().doubted());
 * }
 * }</pre>
 */
public final class Aligning extends Job<Aligning> {
  private static final long serialVersionUID = 1;

  /** So many recordings show a voice well enough. */
  private static final int RECORDINGS_OF_SPEAKER = 12;

  /** A transcript with more letters belongs to a recording that adapts on its own. */
  private static final int LONGEST_TEXT = 200;

  private final PhoneModel model;

  private Aligning(PhoneModel model) {
    this.model = model;
  }

  /** With this model, such as {@link Earmark#aligner}. */
  public static Aligning with(PhoneModel model) {
    return new Aligning(model);
  }

  /** The alignment of each entry, in order. The work is done as the results are read. */
  public Iterable<Result<Alignment>> align(Corpus corpus, Listener listener) {
    return engine().run("aligning", corpus, adaptedTo(corpus), listener);
  }

  /** Listens to the speakers of a corpus, and returns the work that aligns any of its entries. */
  Engine.Work<Alignment> adaptedTo(Corpus corpus) {
    PhoneModel own = model;
    Engine.Work<Map<String, SpeakerStatistics>> listening =
        (entry, listener) -> {
          List<Utterance> said = entry.utterances();
          return said.size() == 1 && said.get(0).text().length() <= LONGEST_TEXT
              ? own.listen(Turn.of(entry, own.lexicon(), listener))
              : Map.of();
        };
    Map<String, SpeakerStatistics> voices = new HashMap<>();
    // A fault is reported when the entry is aligned.
    for (var results = engine().map(sample(corpus), listening); results.hasNext(); ) {
      Map<String, SpeakerStatistics> heard = results.next().value();
      if (heard != null) {
        heard.forEach((name, more) -> voices.merge(name, more, (sum, added) -> sum.add(1, added)));
      }
    }
    return (entry, listener) -> own.alignment(entry, voices, listener);
  }

  /** Some recordings of each speaker who has several, whatever the order of the corpus. */
  private static List<Entry> sample(Corpus corpus) {
    Map<String, List<Entry>> bySpeaker = new TreeMap<>();
    for (Entry entry : corpus.entries()) {
      bySpeaker.computeIfAbsent(entry.speaker(), absent -> new ArrayList<>()).add(entry);
    }
    List<Entry> sample = new ArrayList<>();
    for (List<Entry> own : bySpeaker.values()) {
      own.sort(Comparator.comparing(Entry::name));
      int count = own.size() == 1 ? 0 : Math.min(own.size(), RECORDINGS_OF_SPEAKER);
      for (int index = 0; index < count; index++) {
        sample.add(own.get((int) ((long) index * own.size() / count)));
      }
    }
    return sample;
  }
}
