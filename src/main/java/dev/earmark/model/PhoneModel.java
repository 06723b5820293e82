package dev.earmark.model;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.FeatureExtractor;
import dev.earmark.feature.Input;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.Internal;
import dev.earmark.internal.align.Acoustics;
import dev.earmark.internal.align.Aligner;
import dev.earmark.internal.align.Bigram;
import dev.earmark.internal.align.PhoneFrontEnd;
import dev.earmark.internal.align.PhoneHmms;
import dev.earmark.internal.align.SpeakerStatistics;
import dev.earmark.internal.align.TimedWord;
import dev.earmark.internal.align.Turn;
import dev.earmark.internal.align.WordRecogniser;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.lexicon.Lexicon;
import dev.earmark.io.Source;
import dev.earmark.label.Segment;
import dev.earmark.label.SegmentControls;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Models of a language's phones, with a dictionary. It aligns transcripts to words and phones, and
 * tags a recording with the likeliest words of those that it was trained on.
 *
 * <pre>{@code
 * Alignment found = Earmark.aligner().align(Recording.of(Path.of("take.wav")), "Yes, go left.");
 * found.words().forEach(word -> System.out.println(word.start() + " " + word.label()));
 * }</pre>
 */
public final class PhoneModel implements Model {
  private static final long serialVersionUID = 1;

  /** From this many frames of speech, a recording says more about its voice than others can. */
  private static final int OWN_VOICE_FRAMES = 800;

  private final Acoustics acoustics;
  private final Lexicon lexicon;
  private final Bigram bigram;
  private final Provenance provenance;
  private final transient Aligner aligner;
  private transient @Nullable WordRecogniser recogniser;

  /**
   * Joins the parts.
   *
   * @hidden
   */
  @Internal
  public PhoneModel(Acoustics acoustics, Lexicon lexicon, Bigram bigram, Provenance provenance) {
    this.acoustics = acoustics;
    this.lexicon = lexicon;
    this.bigram = bigram;
    this.provenance = provenance;
    aligner = new Aligner(acoustics);
  }

  /**
   * How the phones sound.
   *
   * @hidden
   */
  @Internal
  public Acoustics acoustics() {
    return acoustics;
  }

  /**
   * The dictionary.
   *
   * @hidden
   */
  @Internal
  public Lexicon lexicon() {
    return lexicon;
  }

  /**
   * The pairs of words in the training transcripts.
   *
   * @hidden
   */
  @Internal
  public Bigram bigram() {
    return bigram;
  }

  /** This model with the words of a dictionary file, whose pronunciations replace its own. */
  public PhoneModel withDictionary(Path file) {
    return new PhoneModel(
        acoustics, lexicon.with(Lexicon.read(Source.of(file))), bigram, provenance);
  }

  /** The words and phones of a recording, given its transcript as people write it. */
  public Alignment align(Recording recording, String transcript) {
    return alignment(Entry.of(recording).withText(transcript), Listener.SILENT);
  }

  @Override
  public List<Segment> align(Entry entry, Listener listener) {
    return alignment(entry, listener).toEnd();
  }

  /** Aligns an entry's utterances, and adapts to each speaker from this entry alone. */
  public Alignment alignment(Entry entry, Listener listener) {
    return alignment(Turn.of(entry, lexicon, listener), Map.of());
  }

  /**
   * The same, given what a corpus shows of some speakers.
   *
   * @hidden
   */
  @Internal
  public Alignment alignment(List<Turn> turns, Map<String, SpeakerStatistics> known) {
    Map<String, SpeakerStatistics> voices = new HashMap<>();
    List<Turn> telling = new ArrayList<>();
    for (Turn turn : turns) {
      boolean brief = turns.size() == 1 && turn.cepstra().count() < OWN_VOICE_FRAMES;
      if (brief && known.containsKey(turn.speaker())) {
        voices.put(turn.speaker(), known.get(turn.speaker()));
      } else {
        telling.add(turn);
      }
    }
    voices.putAll(listen(telling));
    List<Aligner.Result> results =
        Parallel.map(
            turns.size(),
            index -> {
              Turn turn = turns.get(index);
              SpeakerStatistics voice = Objects.requireNonNull(voices.get(turn.speaker()));
              return aligner.align(turn.cepstra(), turn.tokens(), voice);
            });
    AlignmentBuilder builder = new AlignmentBuilder(acoustics.phones());
    for (int index = 0; index < turns.size(); index++) {
      Turn turn = turns.get(index);
      builder.add(turn, results.get(index), voices.size() > 1 ? turn.speaker() : null);
    }
    return builder.build(turns.get(0).timeline().duration());
  }

  /**
   * What a quick alignment of some utterances shows of each speaker.
   *
   * @hidden
   */
  @Internal
  public Map<String, SpeakerStatistics> listen(List<Turn> turns) {
    Map<String, SpeakerStatistics> voices = new HashMap<>();
    Iterator<SpeakerStatistics> heard =
        Parallel.mapOrdered(
            turns.iterator(), turn -> aligner.listen(turn.cepstra(), turn.tokens()));
    for (Turn turn : turns) {
      voices.merge(turn.speaker(), heard.next(), (earlier, later) -> earlier.add(1, later));
    }
    return voices;
  }

  /** Passes on the likeliest words and their phones, on two tiers. */
  @Override
  public void tag(Input input, Listener listener, Consumer<Segment> sink) {
    recognise(input, null, listener).toEnd().forEach(sink);
  }

  /**
   * The same, given what a corpus shows of the speaker.
   *
   * @hidden
   */
  @Internal
  public Alignment recognise(Input input, @Nullable SpeakerStatistics voice, Listener listener) {
    Turn whole = Turn.whole(input.recording(), listener);
    boolean brief = whole.cepstra().count() < OWN_VOICE_FRAMES;
    List<TimedWord> words = recogniser().recognise(whole.cepstra(), brief ? voice : null);
    AlignmentBuilder builder = new AlignmentBuilder(acoustics.phones());
    builder.add(whole, new Aligner.Result(words, List.of()), null);
    return builder.build(whole.end());
  }

  /**
   * What a recording shows of its speaker without a transcript.
   *
   * @hidden
   */
  @Internal
  public SpeakerStatistics overhear(Recording recording, Listener listener) {
    return recogniser().listen(Turn.whole(recording, listener).cepstra());
  }

  private synchronized WordRecogniser recogniser() {
    if (recogniser == null) {
      recogniser = new WordRecogniser(acoustics, lexicon, bigram);
    }
    return recogniser;
  }

  /** The words of the training transcripts. */
  @Override
  public List<String> labels() {
    return bigram.words();
  }

  /** The phones, without stress digits. */
  public List<String> phones() {
    return acoustics.phones().names();
  }

  /** Pauses have the empty label. */
  @Override
  public String background() {
    return "";
  }

  @Override
  public FeatureExtractor frontEnd() {
    return new PhoneFrontEnd();
  }

  @Override
  public Provenance provenance() {
    return provenance;
  }

  @Override
  public ModelDescription describe() {
    PhoneHmms hmms = acoustics.inContext();
    return new ModelDescription(
        "phone models",
        "phone models, " + phones().size() + " phones",
        Json.object("rate", PhoneFrontEnd.FRAMING.rateHz())
            .and("phones", String.join(" ", phones()))
            .and("tied-states", hmms.rows())
            .and("gaussians", hmms.gaussians())
            .and("pronunciations", lexicon.entriesText().lines().count()),
        "This is the log-likelihood of the sound as any run of the model's phones.",
        "Minus the log-likelihood per frame, on the best path",
        List.of(),
        new double[0][]);
  }

  @Override
  public boolean can(Ability ability) {
    return ability == Ability.ALIGN || ability == Ability.PHONES;
  }

  @Override
  public PhoneModel phoneModels() {
    return this;
  }

  @Override
  public PhoneModel withControls(SegmentControls controls) {
    InputException.require(
        controls.equals(SegmentControls.NONE),
        "phone models place every edge themselves;"
            + " leave out `sensitivity`, `min-gap`, `min-segment`, `pad` and `max-length`");
    return this;
  }

  @Override
  public List<Score> score(Entry entry, Listener listener) {
    Frames cepstra = Turn.whole(entry.input().recording(), listener).cepstra();
    return List.of(new Score("", cepstra.count(), aligner.loop().logLikelihood(cepstra)));
  }

  @Override
  public Timeline trace(Input input, Listener listener, Consumer<Frames> sink) {
    Turn whole = Turn.whole(input.recording(), listener);
    aligner.loop().trace(whole.cepstra(), sink);
    return whole.timeline();
  }

  /** A pause, and then the phones. */
  @Override
  public List<String> traceColumns() {
    return Stream.concat(Stream.of("pause"), phones().stream()).toList();
  }

  private Object readResolve() {
    return new PhoneModel(acoustics, lexicon, bigram, provenance);
  }
}
