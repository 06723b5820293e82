package dev.earmark.internal.align;

import dev.earmark.internal.align.TranscriptGraph.Ends;
import dev.earmark.internal.lexicon.Token;
import dev.earmark.math.Frames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a long recording and its text into pieces that belong together, in linear time and bounded
 * memory. It searches a window of frames for the tokens that come next, and cuts after the last
 * stretch that it can trust.
 */
final class Cutter {
  static final int WINDOW = 3000;

  /** What is no longer than this is one piece. */
  static final int LONGEST_PIECE = 4000;

  /** A path's last frames may change with what follows, so no cut falls in them. */
  private static final int TAIL = 300;

  /** A window is offered the phones that this many frames each would fill it with. */
  private static final int FRAMES_PER_PHONE = 5;

  // A run of words is trusted if it has enough phones for the number of tokens that it passes over.
  private static final int PHONES_IN_ORDER = 8;
  private static final int PHONES_AFTER_SKIP = 20;
  private static final int PHONES_ELSEWHERE = 60;

  /** And if each of its frames scores at least this, against the phone loop. */
  private static final double LEAST_GAIN = -1.6;

  /** And if its phones last no longer than this on average. */
  private static final int SLOWEST_PHONE = 25;

  private static final int MOST_SKIPPED = 50;

  /** A window with this many frames of speech left over is worth a second search. */
  private static final int SPEECH_TO_SEEK = 600;

  /**
   * Frames and the tokens that belong in them.
   *
   * @param speaker the statistics of the speech in them, or else before them
   */
  record Piece(int start, int end, int from, int to, SpeakerStatistics speaker) {}

  /** Where a window is cut, and the words before there that can be trusted. */
  private record Cut(int frame, int token, List<PathWord> trusted) {
    int explained() {
      return trusted.stream().mapToInt(PathWord::frames).sum();
    }

    SpeakerStatistics voice(Passage window) {
      SpeakerStatistics voice = new SpeakerStatistics();
      voice.add(trusted.stream().flatMap(word -> word.steps().stream()).toList(), window.inContext);
      return voice;
    }
  }

  private final Acoustics model;
  private final PhoneLoop loop;
  private final Frames cepstra;
  private final List<Token> tokens;
  private @Nullable TextIndex index;
  private SpeakerStatistics speaker;
  private final List<Piece> pieces = new ArrayList<>();
  private boolean lost;
  private int frame;
  private int token;

  Cutter(
      Acoustics model,
      PhoneLoop loop,
      Frames cepstra,
      List<Token> tokens,
      SpeakerStatistics speaker) {
    this.model = model;
    this.loop = loop;
    this.cepstra = cepstra;
    this.tokens = tokens;
    this.speaker = speaker;
  }

  List<Piece> pieces() {
    while (cepstra.count() - frame > LONGEST_PIECE) {
      // Any window may bring a new voice, which the last one's transform would harm.
      Frames frames = cepstra.slice(frame, frame + WINDOW);
      Passage window = new Passage(model, loop, frames, SpeakerTransform.NONE);
      Cut cut = cut(window, token, Ends.OPEN_END, PHONES_IN_ORDER);
      if (window.speechFrames(0, WINDOW) - cut.explained() >= SPEECH_TO_SEEK) {
        cut = cut.trusted.isEmpty() ? elsewhere(window, cut) : adapted(frames, window, cut);
      }
      lost = cut.trusted.isEmpty();
      add(window, cut);
    }
    if (!pieces.isEmpty()) {
      speaker =
          new Aligner(model)
              .listen(cepstra.slice(frame, cepstra.count()), tokens.subList(token, tokens.size()));
    }
    pieces.add(new Piece(frame, cepstra.count(), token, tokens.size(), speaker));
    return pieces;
  }

  /** Searches a window again in the voice of the words that were found in it. */
  private Cut adapted(Frames frames, Passage window, Cut first) {
    Passage again = new Passage(model, loop, frames, first.voice(window).transform());
    Cut second = cut(again, token, Ends.OPEN_END, PHONES_IN_ORDER);
    return second.explained() > first.explained() ? second : first;
  }

  /** Looks for a window in all the text that is left. */
  private Cut elsewhere(Passage window, Cut nothing) {
    if (index == null) {
      index = new TextIndex(model.phones(), tokens);
    }
    int found = index.locate(window.rival.sequence(), token);
    return found <= token ? nothing : cut(window, found, Ends.OPEN, PHONES_ELSEWHERE);
  }

  private void add(Passage window, Cut cut) {
    int end = frame + cut.frame;
    if (!cut.trusted.isEmpty()) {
      speaker = cut.voice(window);
      PathWord head = cut.trusted.get(0);
      if (head.token() > token + MOST_SKIPPED) {
        // Text that was never spoken gets the frames before the words that were.
        int start = frame + Math.max(1, head.start() - Math.min(head.start() / 2, TAIL));
        pieces.add(new Piece(frame, start, token, head.token(), speaker));
        frame = start;
        token = head.token();
      }
    }
    pieces.add(new Piece(frame, end, token, cut.token, speaker));
    frame = end;
    token = cut.token;
  }

  private Cut cut(Passage window, int from, Ends ends, int leastPhones) {
    int to = from;
    for (int phones = 0; to < tokens.size() && phones < WINDOW / FRAMES_PER_PHONE; to++) {
      phones += tokens.get(to).phones().size();
    }
    List<Step> path = window.search(tokens, from, to, ends);
    List<PathWord> trusted = trusted(window, path, leastPhones);
    if (trusted.isEmpty()) {
      return new Cut(WINDOW - 2 * TAIL, token, trusted);
    }
    PathWord last = trusted.get(trusted.size() - 1);
    if (last.end() < WINDOW - 2 * TAIL) {
      // The speech stops or the text leaves it. The next window starts there, and may skip.
      int room =
          last.next() < path.size() && !path.get(last.next()).inWord()
              ? path.get(last.next()).frames()
              : 0;
      return new Cut(last.end() + Math.min(room / 2, TAIL), last.token() + 1, trusted);
    }
    return cutInLongestGap(trusted);
  }

  private Cut cutInLongestGap(List<PathWord> trusted) {
    PathWord last = trusted.get(trusted.size() - 1);
    Cut best = new Cut(last.end(), last.token() + 1, trusted);
    int longest = -1;
    for (int i = trusted.size() - 1; i > 0 && trusted.get(i).start() > WINDOW - 3 * TAIL; i--) {
      PathWord before = trusted.get(i - 1);
      PathWord after = trusted.get(i);
      int gap = after.start() - before.end();
      if (after.token() == before.token() + 1
          && after.start() < WINDOW - TAIL / 2
          && gap > longest) {
        longest = gap;
        best = new Cut(before.end() + gap / 2, after.token(), trusted.subList(0, i));
      }
    }
    return best;
  }

  /** The words of the runs that are long enough and fit well enough to be no accident. */
  private List<PathWord> trusted(Passage window, List<Step> path, int leastPhones) {
    List<PathWord> words = PathWord.of(path);
    List<PathWord> trusted = new ArrayList<>();
    int expected = token;
    for (int first = 0, end = 0; first < words.size(); first = end) {
      int phones = 0;
      int frames = 0;
      double margin = 0;
      do {
        PathWord word = words.get(end++);
        phones += word.phones();
        frames += word.frames();
        margin += window.gain(word.steps()) - LEAST_GAIN * word.frames();
      } while (end < words.size()
          && !hasFiller(path, words.get(end - 1).next(), words.get(end).first()));
      PathWord head = words.get(first);
      boolean inOrder = head.token() <= expected + 1;
      boolean continues = !lost && head.token() == token && !hasFiller(path, 0, head.first());
      int needed = trusted.isEmpty() ? leastPhones : PHONES_IN_ORDER;
      if (margin > 0
          && frames < SLOWEST_PHONE * phones
          && (continues || phones >= Math.max(needed, inOrder ? 0 : PHONES_AFTER_SKIP))) {
        trusted.addAll(words.subList(first, end));
        expected = words.get(end - 1).token() + 1;
      }
    }
    return trusted;
  }

  private static boolean hasFiller(List<Step> path, int from, int to) {
    return path.subList(from, to).stream().anyMatch(step -> step.place().isFiller());
  }
}
