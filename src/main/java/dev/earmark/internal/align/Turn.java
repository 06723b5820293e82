package dev.earmark.internal.align;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Entry;
import dev.earmark.corpus.Utterance;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.lexicon.Lexicon;
import dev.earmark.internal.lexicon.Token;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One utterance of a recording, ready to align or to train on.
 *
 * @param first where its cepstra start among the recording's frames
 * @param start in seconds, as is the end
 */
public record Turn(
    String speaker,
    List<Token> tokens,
    Frames cepstra,
    Timeline timeline,
    int first,
    double start,
    double end)
    implements Serializable {

  /** All of a recording, with no transcript. */
  public static Turn whole(Recording recording, Listener listener) {
    PhoneFrontEnd.Heard heard = PhoneFrontEnd.hear(recording, listener);
    return new Turn(
        "", List.of(), heard.cepstra(), heard.timeline(), 0, 0, heard.timeline().duration());
  }

  /** The utterances of an entry, by start. One speaker's never overlap. */
  public static List<Turn> of(Entry entry, Lexicon lexicon, Listener listener) {
    Recording recording = entry.input().recording();
    List<Utterance> utterances = entry.utterances();
    InputException.require(
        !utterances.isEmpty(),
        "%s: it has no transcript; put a .lab or .txt file of its name beside it,"
            + " or give `text` or a `list` with a text column",
        entry.name());
    Map<Integer, PhoneFrontEnd.Heard> channels = new HashMap<>();
    Map<String, Integer> latest = new HashMap<>();
    List<Turn> turns = new ArrayList<>();
    for (Utterance utterance : utterances) {
      PhoneFrontEnd.Heard heard =
          channels.computeIfAbsent(
              utterance.channel(),
              channel ->
                  PhoneFrontEnd.hear(
                      channel == 0 ? recording : recording.withChannel(channel), listener));
      List<Token> tokens = lexicon.tokens(utterance.text());
      double start = utterance.start();
      double end = utterance.end();
      if (start >= heard.timeline().duration()) {
        throw InputException.of(
            "%s: an utterance starts at %.2f s, but the recording ends at %.2f s; check that they belong together",
            entry.name(), start, heard.timeline().duration());
      }
      Integer earlier = latest.putIfAbsent(utterance.speaker(), turns.size());
      if (earlier != null && start < turns.get(earlier).end) {
        // Cues that overlap are read as one.
        Turn before = turns.get(earlier);
        tokens = Stream.concat(before.tokens.stream(), tokens.stream()).toList();
        turns.set(
            earlier,
            cut(heard, utterance.speaker(), tokens, before.start, Math.max(end, before.end)));
      } else {
        latest.put(utterance.speaker(), turns.size());
        turns.add(cut(heard, utterance.speaker(), tokens, start, end));
      }
    }
    return turns;
  }

  private static Turn cut(
      PhoneFrontEnd.Heard heard, String speaker, List<Token> tokens, double start, double end) {
    Timeline timeline = heard.timeline();
    double until = Math.min(end, timeline.duration());
    int first = (int) Math.min(timeline.frameAt(start), timeline.frames() - 1);
    int last = (int) Math.max(timeline.frameAt(until), first + 1);
    return new Turn(
        speaker, tokens, heard.cepstra().slice(first, last), timeline, first, start, until);
  }

  /**
   * The time in the recording of one of its own frames, which may have a fraction. To the
   * microsecond.
   */
  public double seconds(double frame) {
    int whole = (int) frame;
    double time = border(whole) + (frame - whole) * (border(whole + 1) - border(whole));
    return Math.max(start, Math.min(end, Math.rint(time * 1e6) / 1e6));
  }

  private double border(int frame) {
    return frame == 0
        ? start
        : frame >= cepstra.count() ? end : timeline.start((long) first + frame);
  }
}
