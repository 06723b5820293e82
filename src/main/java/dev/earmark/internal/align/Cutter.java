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

  /** A filler of more frames ends a run. A shorter one is a wrong word, or a cough. */
  private static final int LONGEST_FILLER = 50;

  /** Text is bridged only over sound that holds this share of the speech that it needs at least. */
  private static final double LEAST_SPEECH = 0.8;

  private static final int LATEST_JUMP = WINDOW / 3;

  /** For so many frames after a jump, a lost window may show that it was wrong. */
  private static final int PROBATION = 2 * WINDOW;

  private static final int MOST_SKIPPED = 50;
  private static final int MOST_MISSED = 8;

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
  // The token before the last jump, and the frame of that jump.
  private int beforeJump;
  private int jumpFrame = -PROBATION;

  private boolean lost;

  /** The frames that sounded like speech since the last trusted word. */
  private int lostSpeech;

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
        cut = cut.trusted.isEmpty() ? elsewhere(window) : better(cut, adapted(frames, window, cut));
      }
      add(window, cut);
    }
    if (!pieces.isEmpty()) {
      Frames frames = cepstra.slice(frame, cepstra.count());
      Passage rest = new Passage(model, loop, frames, SpeakerTransform.NONE);
      Cut cut = cut(rest, token, Ends.OPEN_END, PHONES_IN_ORDER);
      if (!cut.trusted.isEmpty()) {
        makeRoom(rest, cut);
      } else if (bridge(rest, rest.frames(), tokens.size())) {
        return pieces;
      }
    }
    pieces.add(new Piece(frame, cepstra.count(), token, tokens.size(), speaker));
    return pieces;
  }

  /** Searches a window again in the voice of the words that were found in it. */
  private Cut adapted(Frames frames, Passage window, Cut first) {
    Passage again = new Passage(model, loop, frames, first.voice(window).transform());
    return cut(again, token, Ends.OPEN_END, PHONES_IN_ORDER);
  }

  private static Cut better(Cut first, Cut second) {
    return second.explained() > first.explained() ? second : first;
  }

  /** Looks for a window in all the text that is left. */
  private Cut elsewhere(Passage window) {
    if (index == null) {
      index = new TextIndex(model.phones(), tokens);
    }
    int found =
        index.locate(window.rival.sequence(), frame < jumpFrame + PROBATION ? beforeJump : token);
    return found < 0 ? after(List.of(), 0) : cut(window, found, Ends.OPEN, PHONES_ELSEWHERE);
  }

  private void add(Passage window, Cut cut) {
    int end = frame + cut.frame;
    if (!cut.trusted.isEmpty()) {
      makeRoom(window, cut);
    }
    pieces.add(new Piece(frame, end, token, cut.token, speaker));
    lost = cut.trusted.isEmpty();
    lostSpeech = lost ? lostSpeech + window.speechFrames(0, cut.frame) : 0;
    frame = end;
    token = cut.token;
  }

  /** Makes room for the tokens that lie before a window's first trusted word. */
  private void makeRoom(Passage window, Cut cut) {
    speaker = cut.voice(window);
    PathWord head = cut.trusted.get(0);
    if (head.token() < token) {
      token = head.token();
      pieces.replaceAll(
          piece ->
              new Piece(
                  piece.start,
                  piece.end,
                  Math.min(piece.from, token),
                  Math.min(piece.to, token),
                  piece.speaker));
    } else if (cut.token - token > cut.trusted.size() + MOST_SKIPPED / 2) {
      beforeJump = token;
      jumpFrame = frame;
    }
    int start = frame + head.start() - Math.min(head.start() / 2, TAIL);
    if (lost && head.token() > token && !bridge(window, head.start(), head.token())) {
      // The words that were passed over may lie at the end of the last window.
      Piece empty = pieces.remove(pieces.size() - 1);
      frame -= (empty.end - empty.start) / 2;
      pieces.add(new Piece(empty.start, frame, token, token, empty.speaker));
    }
    if (head.token() > token + MOST_SKIPPED && start > frame) {
      // Text that was never spoken gets the frames before the words that were.
      // Its last few tokens stay with those words, in case they were spoken and were missed.
      pieces.add(new Piece(frame, start, token, head.token() - MOST_MISSED, speaker));
      frame = start;
      token = head.token() - MOST_MISSED;
    }
  }

  /**
   * Gives the tokens up to one to the lost windows up to a frame, if they would about fill them.
   */
  private boolean bridge(Passage window, int until, int to) {
    int end = frame + until;
    if (lostSpeech + window.speechFrames(0, until)
        < LEAST_SPEECH * Script.shortest(tokens.subList(token, to))) {
      return false;
    }
    int first = pieces.size();
    while (first > 0 && pieces.get(first - 1).from == pieces.get(first - 1).to) {
      first--;
    }
    int start = first < pieces.size() ? pieces.get(first).start : frame;
    List<Piece> bridge = new Bridge(model, cepstra, tokens).over(start, end, token, to);
    if (!bridge.isEmpty()) {
      pieces.subList(first, pieces.size()).clear();
      pieces.addAll(bridge);
      frame = end;
      token = to;
    }
    return !bridge.isEmpty();
  }

  /** The end of the tokens that a window is offered. */
  private int offered(int from) {
    int to = from;
    for (int phones = 0; to < tokens.size() && phones < WINDOW / FRAMES_PER_PHONE; to++) {
      phones += tokens.get(to).phones().size();
    }
    return to;
  }

  private Cut cut(Passage window, int from, Ends ends, int leastPhones) {
    List<Step> path = window.search(tokens, from, offered(from), ends);
    List<PathWord> trusted = trusted(window, path, leastPhones);
    // Texts repeat themselves, so a jump is taken only where most of a window can bear it out.
    for (int index = 0; index < trusted.size(); index++) {
      PathWord word = trusted.get(index);
      int expected = index == 0 ? token : trusted.get(index - 1).token() + 1;
      boolean last = frame + window.frames() == cepstra.count();
      if (!last && word.token() > expected + MOST_MISSED && word.start() > LATEST_JUMP) {
        if (index == 0) {
          return new Cut(word.start() - LATEST_JUMP / 2, token, List.of());
        }
        trusted = trusted.subList(0, index);
      }
    }
    int next = trusted.isEmpty() ? path.size() : trusted.get(trusted.size() - 1).next();
    return after(
        trusted, next < path.size() && !path.get(next).inWord() ? path.get(next).frames() : 0);
  }

  /** The cut at or near the end of some words, which a gap of so many frames follows. */
  private Cut after(List<PathWord> trusted, int gap) {
    if (trusted.isEmpty()) {
      return new Cut(WINDOW - 2 * TAIL, token, trusted);
    }
    PathWord last = trusted.get(trusted.size() - 1);
    // Where the speech stops or the text leaves it, the next window starts, and may skip.
    return last.end() < WINDOW - 2 * TAIL
        ? new Cut(last.end() + Math.min(gap / 2, TAIL), last.token() + 1, trusted)
        : cutInLongestGap(trusted);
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
          && words.get(end).token() <= words.get(end - 1).token() + 2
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
    return path.subList(from, to).stream()
        .anyMatch(step -> step.place().isFiller() && step.frames() > LONGEST_FILLER);
  }
}
