package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.crf.CrfOptions;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.Input;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.store.BuiltIn;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.internal.task.MatrixFolder;
import dev.earmark.io.Source;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.matrix.MatrixFormat;
import dev.earmark.model.Ability;
import dev.earmark.model.Classification;
import dev.earmark.model.CrfModel;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Model;
import dev.earmark.model.PhoneModel;
import dev.earmark.model.Score;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Each job of the command line, in a call. A fault in a file, an option or the data is an {@link
 * InputException} whose message names the cause and the remedy.
 *
 * <pre>{@code
 * Corpus words = Corpus.of(Path.of("audio/words"));
 * HmmModel model = Earmark.fitByLabel(words, HmmOptions.defaults());
 * model.classify(Recording.of(Path.of("yes.wav"))).label();
 * }</pre>
 */
public final class Earmark {
  private Earmark() {}

  /** Fits one GMM-HMM to all the entries. {@link HmmFitting} has more choices. */
  public static HmmModel fit(Corpus corpus, HmmOptions options) {
    return HmmFitting.lone(options).fit(corpus, Listener.SILENT).model();
  }

  /** Fits one GMM-HMM to sequences that are each {@code [frame][dimension]}. */
  public static HmmModel fit(List<double[][]> sequences, HmmOptions options) {
    List<Entry> entries = new ArrayList<>();
    for (double[][] rows : sequences) {
      String name = "sequence " + entries.size();
      try {
        entries.add(Entry.of(Input.of(name, Frames.ofRows(rows))));
      } catch (InputException fault) {
        throw fault.in(name);
      }
    }
    return fit(Corpus.of(entries), options);
  }

  /** Fits a GMM-HMM for each label, from the entries' classes, labelled spans or transcripts. */
  public static HmmModel fitByLabel(Corpus corpus, HmmOptions options) {
    return HmmFitting.byLabel(options).fit(corpus, Listener.SILENT).model();
  }

  /** Fits a CRF to the entries' annotations. {@link CrfFitting} has more choices. */
  public static CrfModel fitCrf(Corpus corpus, CrfOptions options) {
    return CrfFitting.of(options).fit(corpus, Listener.SILENT).model();
  }

  /** The main job: fits one GMM-HMM to all the entries, scores each, and finds its speech. */
  public static Analysis analyze(Corpus corpus, HmmOptions options, Listener listener) {
    return analyze(corpus, HmmFitting.lone(options), speechTagger(), listener)
        .orElseThrow(() -> InputException.of("no input could be read; the listener has heard why"));
  }

  /** The same with any fit and any tagger. It is empty if no entry could be read. */
  public static Optional<Analysis> analyze(
      Corpus corpus, HmmFitting fitting, Model tagger, Listener listener) {
    return Analysis.of(corpus, fitting, tagger, listener);
  }

  /** The scores of each entry. {@link Scoring} has more choices. */
  public static List<Result<List<Score>>> score(Model model, Corpus corpus) {
    return Result.all(Scoring.of(model).run(corpus, Listener.SILENT));
  }

  /** Names each entry. */
  public static List<Result<Classification>> classify(Model model, Corpus corpus) {
    model.require(Ability.CLASSIFY);
    return Result.all(
        Engine.local()
            .run(
                "classifying",
                corpus,
                (entry, listener) -> model.classify(entry.input(), listener),
                Listener.SILENT));
  }

  /** The segments of each entry. {@link Tagging} has more choices, and writes files. */
  public static List<Result<List<Segment>>> tag(Model model, Corpus corpus) {
    return Tagging.of(model).segments(corpus, Listener.SILENT);
  }

  /** The times of each entry's transcript. */
  public static List<Result<List<Segment>>> align(Model model, Corpus corpus) {
    return Tagging.aligning(model).segments(corpus, Listener.SILENT);
  }

  /**
   * Compares a model's answers with the entries' references. {@link Evaluator} has more choices.
   */
  public static Evaluation evaluate(Model model, Corpus corpus) {
    return new Evaluator(EvaluationOptions.defaults()).evaluate(model, corpus);
  }

  /** Writes each entry's frames into a folder that mirrors the corpus, and gives their numbers. */
  public static List<Result<Long>> writeFeatures(
      Corpus corpus, FrontEndOptions options, Path folder, MatrixFormat format, Listener listener) {
    try (Outputs outputs = new Outputs(corpus::sources)) {
      MatrixFolder matrices = new MatrixFolder(outputs, corpus, folder, format);
      FrontEnd frontEnd = Engine.local().resolve(options, corpus.entries(), listener);
      List<Result<Long>> counts = Result.all(matrices.writeFeatures(corpus, frontEnd, listener));
      outputs.commit();
      return counts;
    }
  }

  /** The built-in tagger, whose labels are {@code speech} and {@code non-speech}. */
  public static CrfModel speechTagger() {
    return BuiltIn.speechTagger();
  }

  /** The built-in English phone models and dictionary. {@link Aligning} aligns a whole corpus. */
  public static PhoneModel aligner() {
    return BuiltIn.aligner();
  }

  /** Reads a model that holds a CRF. */
  public static CrfModel loadCrf(Path file) {
    return ModelFiles.readCrf(Source.of(file));
  }

  /** Reads a model of any kind. */
  public static Model load(Path file) {
    return ModelFiles.read(Source.of(file));
  }

  /** Reads a model that holds HMMs. */
  public static HmmModel loadHmms(Path file) {
    return ModelFiles.readHmms(Source.of(file));
  }

  /** Writes a model. It replaces only an earlier model, which stays whole until the new one is. */
  public static void save(Model model, Path file) {
    ModelFiles.write(model, file);
  }
}
