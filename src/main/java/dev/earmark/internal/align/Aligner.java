package dev.earmark.internal.align;

import dev.earmark.internal.lexicon.Token;
import dev.earmark.math.Frames;
import dev.earmark.math.Parallel;
import java.util.ArrayList;
import java.util.List;

/** Finds the time of every word and phone of a transcript. Safe to share among threads. */
public final class Aligner {
  /**
   * Where a transcript's words were said.
   *
   * @param unexplained the first frame and the end of each stretch of sound that the text lacks
   */
  public record Result(List<TimedWord> words, List<int[]> unexplained) {}

  private final Acoustics model;
  private final PhoneLoop loop;

  /** Prepares a model. */
  public Aligner(Acoustics model) {
    this.model = model;
    loop = new PhoneLoop(model.alone());
  }

  /** Any run of the model's phones. */
  public PhoneLoop loop() {
    return loop;
  }

  /** Whether so many frames are cut into pieces, each of which adapts to its own voice. */
  public static boolean isLong(long frames) {
    return frames > Cutter.LONGEST_PIECE;
  }

  /** What a quick alignment of a short utterance says about its speaker. */
  public SpeakerStatistics listen(Frames cepstra, List<Token> tokens) {
    return isLong(cepstra.count()) || Script.shortest(tokens) > cepstra.count()
        ? new SpeakerStatistics()
        : Listening.to(model, cepstra, tokens);
  }

  /** Aligns frames of any length. Every token gets a place, however little it fits. */
  public Result align(Frames cepstra, List<Token> tokens, SpeakerStatistics speaker) {
    List<Cutter.Piece> pieces = new Cutter(model, loop, cepstra, tokens, speaker).pieces();
    List<TimedWord> words = new ArrayList<>();
    List<int[]> unexplained = new ArrayList<>();
    for (Result part : Parallel.map(pieces.size(), i -> align(cepstra, tokens, pieces.get(i)))) {
      words.addAll(part.words);
      for (int[] stretch : part.unexplained) {
        int last = unexplained.size() - 1;
        if (last >= 0 && unexplained.get(last)[1] == stretch[0]) {
          unexplained.get(last)[1] = stretch[1];
        } else {
          unexplained.add(stretch);
        }
      }
    }
    return new Result(words, unexplained);
  }

  private Result align(Frames cepstra, List<Token> tokens, Cutter.Piece piece) {
    Placement placement = place(cepstra, tokens, piece);
    return new Result(
        placement.words(piece.start()), placement.unexplained(piece.start(), piece.from()));
  }

  /** The stretches of a long recording in which the text is read with nothing added or left out. */
  public List<Excerpt> excerpts(Frames cepstra, List<Token> tokens) {
    List<Cutter.Piece> pieces =
        new Cutter(model, loop, cepstra, tokens, new SpeakerStatistics()).pieces();
    return Parallel.map(
            pieces.size(),
            i -> place(cepstra, tokens, pieces.get(i)).excerpts(pieces.get(i).start()))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private Placement place(Frames cepstra, List<Token> tokens, Cutter.Piece piece) {
    Passage passage = passage(cepstra.slice(piece.start(), piece.end()), piece.speaker());
    return new Placement(passage, tokens, piece.from(), piece.to());
  }

  Passage passage(Frames cepstra, SpeakerStatistics speaker) {
    return new Passage(model, loop, cepstra, speaker.transform());
  }
}
