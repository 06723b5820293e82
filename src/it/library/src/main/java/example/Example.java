package example;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Corpus;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.model.HmmModel;
import dev.earmark.task.Earmark;
import java.nio.file.Path;

/** Fits, scores and tags. Its argument is Earmark's audio folder. */
public final class Example {
  public static void main(String[] arguments) {
    Path audio = Path.of(arguments[0]);
    HmmModel model = Earmark.fit(Corpus.of(audio.resolve("takes")), HmmOptions.defaults());
    Recording hello = Recording.of(audio.resolve("hello-world.wav"));
    System.out.println(model.logLikelihood(hello));
    Earmark.speechTagger().tag(hello).forEach(System.out::println);
  }
}
