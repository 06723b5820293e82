package dev.earmark.internal.align;

import dev.earmark.gmm.Mixture;
import dev.earmark.internal.chain.GraphBuilder;
import dev.earmark.internal.kernel.BestProducts;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A left-to-right HMM of three states for each phone. A tied state is a row, with a diagonal
 * mixture and a chance of staying. Immutable.
 */
public final class PhoneHmms implements Serializable {
  static final int PAUSE_ROW = 0;

  /** Any speech. It stands in for a phone that nothing is known about. */
  static final int SPEECH_ROW = 1;

  static final int FIRST_PHONE_ROW = 2;

  private static final long serialVersionUID = 1;

  private final ContextTree tree;
  private final PackedMixtures mixtures;
  private final double[] stays;

  /** Made for a row when it is first used. Threads may race, and make the same. */
  private final transient @Nullable Compiled[] compiled;

  /** A row as graphs and kernels take it: for each Gaussian, a weight for each term of a frame. */
  private record Compiled(GraphBuilder.Unit unit, float[][] weights, float[] interleaved) {}

  /** Checks that the parts fit together. The array must not change afterwards. */
  public PhoneHmms(ContextTree tree, List<Mixture> mixtures, double[] stays) {
    this.tree = tree;
    this.mixtures = PackedMixtures.of(mixtures);
    this.stays = stays;
    InputException.require(
        stays.length == mixtures.size() && stays.length >= FIRST_PHONE_ROW,
        "stays has %d values for %d states",
        stays.length,
        mixtures.size());
    for (double stay : stays) {
      InputException.require(stay > 0 && stay < 1, "stays must lie between 0 and 1");
    }
    int questions = tree.questions().size();
    for (int root : tree.roots()) {
      checkBranch(root, questions);
    }
    for (int index = 0; index < questions; index++) {
      checkBranch(tree.questions().get(index).yes(), index);
      checkBranch(tree.questions().get(index).no(), index);
    }
    compiled = new Compiled[stays.length];
  }

  /** A question leads only to earlier ones, so every walk ends. */
  private void checkBranch(int branch, int questions) {
    InputException.require(
        branch < questions && ~branch < stays.length, "the tree has a branch that leads nowhere");
  }

  /** Which row each state of each phone has, by its neighbours. */
  public ContextTree tree() {
    return tree;
  }

  /** The mixture of each row. */
  public PackedMixtures mixtures() {
    return mixtures;
  }

  /** The chance that a row holds for one more frame. */
  public double stay(int row) {
    return stays[row];
  }

  /** The number of tied states. */
  public int rows() {
    return stays.length;
  }

  /** The number of Gaussians in all. */
  public int gaussians() {
    return mixtures.gaussians();
  }

  /** The number of free parameters: each row's chance of staying makes up for its weights' sum. */
  public long parameters() {
    return (long) gaussians() * Observations.TERMS;
  }

  int phones() {
    return tree.roots().length / ContextTree.STATES;
  }

  /** A negative phone is any speech. */
  int row(int phone, int state, int left, int right) {
    return phone < 0 ? SPEECH_ROW : tree.row(phone, state, left, right);
  }

  GraphBuilder.Unit unit(int row) {
    return compiled(row).unit;
  }

  float[][] weights(int row) {
    return compiled(row).weights;
  }

  float[] interleaved(int row) {
    return compiled(row).interleaved;
  }

  private Compiled compiled(int row) {
    Compiled known = compiled[row];
    if (known == null) {
      float[][] weights = mixtures.weights(row);
      known =
          new Compiled(
              GraphBuilder.Unit.held(row, 1, stays[row]),
              weights,
              BestProducts.interleave(weights));
      compiled[row] = known;
    }
    return known;
  }

  private Object readResolve() {
    return new PhoneHmms(tree, mixtures, stays);
  }
}
