package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.corpus.Utterance;
import dev.earmark.internal.align.Aligner;
import dev.earmark.internal.align.SpeakerStatistics;
import dev.earmark.internal.align.Turn;
import dev.earmark.io.Source;
import dev.earmark.math.Listener;
import dev.earmark.model.Alignment;
import dev.earmark.model.PhoneModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Hears a corpus's speakers first, so that phone models work on each entry adapted to its own. */
final class Voices {
  /** So many recordings show a voice well enough. */
  private static final int RECORDINGS_OF_SPEAKER = 12;

  /** A transcript with more letters belongs to a recording that adapts on its own. */
  private static final int LONGEST_TEXT = 200;

  /** So many short recordings keep their frames for the second pass, in 100 MB at the very most. */
  private static final int MOST_KEPT = 500;

  private Voices() {}

  /** The work that aligns any entry of the corpus. */
  static Engine.Work<Alignment> aligner(PhoneModel model, Corpus corpus, Engine engine) {
    Map<Entry, List<Turn>> kept = new ConcurrentHashMap<>();
    int most = engine.isLocal() ? MOST_KEPT : 0;
    Map<String, SpeakerStatistics> voices =
        gather(
            corpus,
            engine,
            (entry, listener) -> {
              List<Utterance> said = entry.utterances();
              if (said.size() != 1 || said.get(0).text().length() > LONGEST_TEXT) {
                return Map.of();
              }
              // An entry with something to warn of is read again, when the user will hear it.
              List<String> warnings = new ArrayList<>();
              List<Turn> turns = Turn.of(entry, model.lexicon(), Listener.onWarning(warnings::add));
              if (warnings.isEmpty()
                  && kept.size() < most
                  && !Aligner.isLong(turns.get(0).timeline().frames())) {
                kept.put(entry, turns);
              }
              return model.search().listen(turns);
            });
    return (entry, listener) -> {
      List<Turn> turns = kept.remove(entry);
      return model
          .search()
          .align(turns != null ? turns : Turn.of(entry, model.lexicon(), listener), voices);
    };
  }

  /** The work that finds the likeliest words of any entry of the corpus. */
  static Engine.Work<Alignment> recogniser(PhoneModel model, Corpus corpus, Engine engine) {
    Map<String, SpeakerStatistics> voices =
        gather(
            corpus,
            engine,
            (entry, listener) ->
                Map.of(
                    entry.speaker(), model.search().overhear(entry.input().recording(), listener)));
    return (entry, listener) ->
        model.search().recognise(entry.input(), voices.get(entry.speaker()), listener);
  }

  private static Map<String, SpeakerStatistics> gather(
      Corpus corpus, Engine engine, Engine.Work<Map<String, SpeakerStatistics>> listening) {
    Map<String, SpeakerStatistics> voices = new HashMap<>();

    Result.eachValue(
        engine.map(sample(corpus), listening),
        heard ->
            heard.forEach(
                (name, more) -> voices.merge(name, more, (sum, added) -> sum.add(1, added))));
    return voices;
  }

  /** Some recordings of each speaker who has several, whatever the order of the corpus. */
  private static List<Entry> sample(Corpus corpus) {
    Map<String, List<Entry>> bySpeaker = new TreeMap<>();
    for (Entry entry : corpus.entries()) {
      Source source = entry.source();
      if (source == null || !source.isLive()) {
        bySpeaker.computeIfAbsent(entry.speaker(), absent -> new ArrayList<>()).add(entry);
      }
    }
    List<Entry> sample = new ArrayList<>();
    for (List<Entry> own : bySpeaker.values()) {
      own.sort(Comparator.comparing(Entry::name));
      sample.addAll(Job.evenSample(own, own.size() == 1 ? 0 : RECORDINGS_OF_SPEAKER));
    }
    return sample;
  }
}
