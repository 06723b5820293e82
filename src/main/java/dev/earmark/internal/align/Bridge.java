package dev.earmark.internal.align;

import dev.earmark.internal.align.Cutter.Piece;
import dev.earmark.internal.lexicon.Token;
import dev.earmark.math.Frames;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a stretch in which no words could be trusted, as in a noisy hall, by trusting the text. Each
 * window is forced to the tokens that an even pace gives it. The guess at its end is rough, but the
 * path has found the speech again by its middle, and that is where it is cut.
 */
record Bridge(Acoustics model, Frames cepstra, List<Token> tokens) {
  // The frames for each phone, pauses included, at which the text can be what was said.
  private static final int FASTEST = 5;
  private static final int SLOWEST = 30;

  private static final int MOST_STATES = 2000;

  /** The pieces for some frames and tokens, or none if they are too unequal to belong together. */
  List<Piece> over(int start, int end, int from, int to) {
    long phones = phones(from, to);
    List<Piece> pieces = new ArrayList<>();
    if (end - start < FASTEST * phones || end - start > SLOWEST * phones) {
      return pieces;
    }
    int frame = start;
    int token = from;
    while (end - frame > Cutter.WINDOW) {
      int last = token;
      for (long due = phones * Cutter.WINDOW / (end - frame); due > 0; last++) {
        due -= phones(last, last + 1);
      }
      Piece piece = firstHalf(frame, token, last);
      pieces.add(piece);
      phones -= phones(token, piece.to());
      frame = piece.end();
      token = piece.to();
    }
    pieces.add(new Piece(frame, end, token, to, voice(frame, end, token, to)));
    return pieces;
  }

  private Piece firstHalf(int frame, int from, int to) {
    int end = frame + Cutter.WINDOW;
    SpeakerStatistics voice = voice(frame, end, from, to);
    PhoneHmms hmms = model.inContext();
    var scores =
        new StateScores(hmms, new Observations(cepstra.slice(frame, end), voice.transform()));
    List<Step> path =
        TranscriptGraph.strict(model.phones(), hmms, tokens, from, to, TranscriptGraph.Ends.FIXED)
            .best(scores, 0, Cutter.WINDOW, Double.POSITIVE_INFINITY, MOST_STATES);
    int token = from;
    for (PathWord word : PathWord.of(path)) {
      if (word.start() >= Cutter.WINDOW / 2 && word.token() >= token) {
        return new Piece(frame, frame + word.start(), from, word.token(), voice);
      }
      token = word.token() + 1;
    }
    return new Piece(frame, end, from, to, voice);
  }

  private SpeakerStatistics voice(int start, int end, int from, int to) {
    return Listening.to(model, cepstra.slice(start, end), tokens.subList(from, to));
  }

  private long phones(int from, int to) {
    return Script.shortest(tokens.subList(from, to)) / ContextTree.STATES;
  }
}
