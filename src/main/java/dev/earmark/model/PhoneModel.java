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
import dev.earmark.internal.align.Turn;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.lexicon.Lexicon;
import dev.earmark.internal.model.PhoneSearch;
import dev.earmark.io.Source;
import dev.earmark.label.Segment;
import dev.earmark.label.SegmentControls;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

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

  private final Acoustics acoustics;
  private final Lexicon lexicon;
  private final Bigram bigram;
  private final Provenance provenance;
  private final transient Aligner aligner;
  private final transient PhoneSearch search;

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
    search = new PhoneSearch(aligner, acoustics, lexicon, bigram);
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

  /**
   * The searches, which can use what a corpus shows of its speakers.
   *
   * @hidden
   */
  @Internal
  public PhoneSearch search() {
    return search;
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
    return search.align(Turn.of(entry, lexicon, listener), Map.of());
  }

  /** Passes on the likeliest words and their phones, on two tiers. */
  @Override
  public void tag(Input input, Listener listener, Consumer<Segment> sink) {
    search.recognise(input, null, listener).toEnd().forEach(sink);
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
