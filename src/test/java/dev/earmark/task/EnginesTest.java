package dev.earmark.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.crf.CrfOptions;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.gmm.Covariance;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.internal.task.Loader;
import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.model.Model;
import dev.earmark.model.PhoneModel;
import dev.earmark.optim.Optimizer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Where the frames are kept, and whether the work travels, must not change a model. */
class EnginesTest {
  private static final Corpus TAKES = Corpus.of(Path.of("audio/takes"));
  private static final Corpus WORDS =
      Corpus.of(Path.of("audio/words/yes"), Path.of("audio/words/no"));
  private static final HmmOptions HMM =
      HmmOptions.defaults().withStates(3).withComponents(2).withIterations(2);
  private static final HmmOptions QUICK = HMM.withComponents(1).withStart(HmmOptions.Start.SPLIT);
  private static final CrfOptions CRF = CrfOptions.defaults().withIterations(2);

  static Stream<Named<Function<Engine, Model>>> fits() {
    return Stream.of(
        hmm("lone", HmmFitting.lone(HMM), TAKES),
        hmm("full", HmmFitting.lone(QUICK.withCovariance(Covariance.FULL)), TAKES),
        hmm("gradient", HmmFitting.lone(QUICK.withTrainer(HmmOptions.Trainer.GRADIENT)), TAKES),
        hmm("words", HmmFitting.byLabel(HMM.withMmiIterations(1)), WORDS),
        hmm("spans", HmmFitting.byLabel(HMM), TAKES),
        Named.of("phones", EnginesTest::phones),
        crf("linear CRF", CrfFitting.of(CRF.withOptimizer(Optimizer.LBFGS))),
        crf("network", CrfFitting.of(CRF.withHidden(4).withContext(1).withIterations(1))));
  }

  private static Model phones(Engine engine) {
    PhoneFitting plan = PhoneFitting.of(Path.of("audio/sentences.dict")).fromScratch(true);
    Corpus corpus = Corpus.of(Path.of("audio/sentences/f2"));
    PhoneModel model = plan.on(engine).fit(corpus, Listener.SILENT).model();
    assertThat(Aligning.with(model).on(engine).align(corpus, Listener.SILENT))
        .allMatch(result -> result.get().words().size() > 7);
    return model;
  }

  private static Named<Function<Engine, Model>> hmm(String name, HmmFitting plan, Corpus corpus) {
    return Named.of(name, engine -> plan.on(engine).fit(corpus, Listener.SILENT).model());
  }

  private static Named<Function<Engine, Model>> crf(String name, CrfFitting plan) {
    return Named.of(name, engine -> plan.on(engine).fit(TAKES, Listener.SILENT).model());
  }

  @ParameterizedTest
  @MethodSource("fits")
  void framesOnDiskAndSerializedStepsGiveTheSameModel(Function<Engine, Model> fit) {
    Model model = fit.apply(new Travelling(new LocalEngine(0)));
    assertThat(Json.text(ModelFiles.toJson(copy(model))))
        .isEqualTo(Json.text(ModelFiles.toJson(fit.apply(Engine.local()))));
  }

  @Test
  void aStoreOverItsBudgetReadsLongMatricesBackFromDisk() {
    Random random = new Random(1);
    double[][] doubles = {random.doubles(70_001).toArray(), random.doubles(70_001).toArray()};
    float[][] floats = new float[1][70_001];
    for (int t = 0; t < floats[0].length; t++) {
      floats[0][t] = random.nextFloat();
    }
    BatchStore<String> store = new BatchStore<>(0);
    store.keep(batch(Frames.ofRows(new double[][] {{0}})));
    for (Frames frames :
        List.of(Frames.ofColumns(doubles, 70_001), Frames.ofColumns(floats, 70_001))) {
      Batch<String> kept = store.keep(batch(frames)).get();
      assertThat(kept.frames()).isNotSameAs(frames);
      assertThat(kept.frames().isFloat()).isEqualTo(frames.isFloat());
      assertThat(kept.sequences().get(0).frames().toRows()).isDeepEqualTo(frames.toRows());
    }
    store.close();
  }

  private static Batch<String> batch(Frames frames) {
    return Batch.of(List.of(new Sequence<>("name", frames, "target")));
  }

  @SuppressWarnings("unchecked")
  private static <T> T copy(T value) {
    var bytes = new ByteArrayOutputStream();
    try {
      try (var out = new ObjectOutputStream(bytes)) {
        out.writeObject(value);
      }
      return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException failure) {
      throw new AssertionError("this could not travel to a cluster", failure);
    }
  }

  /** Serializes all that a cluster would send or spill. */
  private record Travelling(Engine engine) implements Engine {
    @Override
    public <R> Iterator<Result<R>> map(List<Entry> entries, Work<R> work) {
      return entries.stream().map(entry -> copy(Result.of(copy(entry), copy(work)))).iterator();
    }

    @Override
    public <A> Shards<Batch<A>> load(
        List<Entry> entries, Loader<A> loader, boolean skipBad, Listener listener) {
      Shards<Batch<A>> shards = engine.load(copy(entries), copy(loader), skipBad, listener);
      return new Shards<>() {
        @Override
        public int count() {
          return shards.count();
        }

        @Override
        public Batch<A> get(int index) {
          return copy(shards.get(index));
        }

        @Override
        public <R> R fold(Step<Batch<A>, R> step, Merge<R> merge) {
          Step<Batch<A>, R> sent = copy(step);
          return shards.fold(batch -> copy(sent.apply(copy(batch))), copy(merge));
        }

        @Override
        public void close() {
          shards.close();
        }
      };
    }
  }

  @Test
  void takesTheLowestRateUpToSixteenKilohertzAndNamesWhatLoweredIt() {
    Entry high = Entry.of(Recording.of("high", new float[9000], 44_100));
    Entry low = Entry.of(Recording.of("low", new float[9000], 11_025));
    Entry bad = Entry.of(Source.of("bad.wav", new byte[0]));
    Entry matrix = Entry.of(Frames.ofRows(new double[][] {{1}}));
    FrontEndOptions open = FrontEndOptions.defaults();
    List<String> warnings = new ArrayList<>();
    Listener listener = Listener.onWarning(warnings::add);
    Engine engine = Engine.local();
    assertThat(engine.resolve(open, List.of(high, bad, matrix), listener).rateHz())
        .isEqualTo(16_000);
    assertThat(engine.resolve(open.withNativeRate(), List.of(high), listener).rateHz())
        .isEqualTo(44_100);
    assertThat(engine.resolve(open.withRateHz(22_050), List.of(low), listener).rateHz())
        .isEqualTo(22_050);
    assertThat(engine.resolve(open, List.of(matrix), listener)).isNull();
    assertThat(warnings).isEmpty();
    assertThat(engine.resolve(open, List.of(high, low), listener).rateHz()).isEqualTo(11_025);
    assertThat(warnings).singleElement().asString().startsWith("low: recorded at 11025 Hz");
  }
}
