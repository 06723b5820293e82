import dev.earmark.corpus.Corpus;
import dev.earmark.crf.CrfOptions;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.math.Listener;
import dev.earmark.matrix.MatrixFormat;
import dev.earmark.task.Earmark;
import dev.earmark.task.Result;
import java.nio.file.Path;
import java.util.List;

/** The library's side of jobs.py: does what a command does. usage: Jobs JOB INPUT [MODEL] */
public final class Jobs {
  public static void main(String[] words) {
    Corpus corpus = Corpus.of(Path.of(words[1]));
    HmmOptions usual = HmmOptions.defaults();
    Path saved = Path.of("library.json");
    switch (words[0]) {
      case "analyze" -> Earmark.analyze(corpus, usual, Listener.SILENT);
      case "fit" -> Earmark.save(Earmark.fit(corpus, usual), saved);
      case "fit --by-label" -> Earmark.save(Earmark.fitByLabel(corpus, usual), saved);
      case "fit-crf" -> Earmark.save(Earmark.fitCrf(corpus, CrfOptions.defaults()), saved);
      case "score" -> check(Earmark.score(Earmark.load(Path.of(words[2])), corpus));
      case "classify" -> check(Earmark.classify(Earmark.load(Path.of(words[2])), corpus));
      case "evaluate" -> Earmark.evaluate(Earmark.load(Path.of(words[2])), corpus);
      case "tag" -> check(Earmark.tag(Earmark.speechTagger(), corpus));
      case "align" -> check(Earmark.align(Earmark.aligner(), corpus));
      case "features" ->
          check(
              Earmark.writeFeatures(
                  corpus, FrontEndOptions.defaults(), Path.of("frames"), MatrixFormat.NPY, Listener.SILENT));
      default -> throw new IllegalArgumentException(words[0]);
    }
  }

  private static <R> void check(List<Result<R>> results) {
    results.forEach(Result::get);
  }
}
