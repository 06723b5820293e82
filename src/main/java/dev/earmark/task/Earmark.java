package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.crf.CrfOptions;
import dev.earmark.feature.Input;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.internal.store.SpeechTagger;
import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.CrfModel;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Fits, loads and saves models. A fault in a file, an option or the data is an {@link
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

  /** The built-in tagger, whose labels are {@code speech} and {@code non-speech}. */
  public static CrfModel speechTagger() {
    return SpeechTagger.MODEL;
  }

  /** Reads a model that holds a CRF. */
  public static CrfModel loadCrf(Path file) {
    return ModelFiles.readCrf(Source.of(file));
  }

  /** Reads a model of either kind. */
  public static Model load(Path file) {
    return ModelFiles.read(Source.of(file));
  }

  /** Reads a model that holds HMMs. */
  public static HmmModel loadHmms(Path file) {
    return ModelFiles.readHmms(Source.of(file));
  }

  /** Writes a model. An earlier file stays whole until the new one is complete. */
  public static void save(Model model, Path file) {
    ModelFiles.write(model, file);
  }
}
