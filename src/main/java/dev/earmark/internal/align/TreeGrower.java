package dev.earmark.internal.align;

import dev.earmark.gmm.Mixture;
import dev.earmark.internal.gmm.Floors;
import dev.earmark.internal.gmm.MixtureStatistics;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Grows a {@link ContextTree} from the frames of each state in each context. The questions are
 * classes of phones that sound alike in the data, so no table of any language's phones is needed.
 */
final class TreeGrower {
  /** A leaf has at least this many frames. */
  private static final double LEAST_FRAMES = 100;

  /** A question must gain this much log-likelihood, times the root of the frames in all. */
  private static final double LEAST_GAIN = 1.0;

  /** One state of one phone between two neighbours. */
  record Context(int root, int left, int right) implements Serializable {
    int side(boolean isLeft) {
      return isLeft ? left : right;
    }
  }

  private record Seen(Context context, MixtureStatistics frames) {}

  private record Split(boolean left, BitSet neighbours, double gain) {}

  private final PhoneHmms alone;
  private final Floors floors;
  private final double[] leastVariances;
  private final List<BitSet> classes = new ArrayList<>();
  private final List<ContextTree.Question> questions = new ArrayList<>();
  private final List<Mixture> leaves = new ArrayList<>();
  private final List<Double> stays = new ArrayList<>();
  private double leastGain;

  private TreeGrower(PhoneHmms alone, Floors floors, double[] variances) {
    this.alone = alone;
    this.floors = floors;
    leastVariances = Arrays.stream(variances).map(variance -> floors.share() * variance).toArray();
  }

  /** HMMs with one Gaussian in each tied state. A phone with no frames keeps its own states. */
  static PhoneHmms grow(
      Map<Context, MixtureStatistics> contexts,
      PhoneHmms alone,
      Floors floors,
      double[] variances) {
    List<List<Seen>> byRoot = new ArrayList<>();
    for (int root = 0; root < alone.tree().roots().length; root++) {
      byRoot.add(new ArrayList<>());
    }
    contexts.forEach((context, frames) -> byRoot.get(context.root).add(new Seen(context, frames)));
    Comparator<Seen> order = Comparator.comparingInt(seen -> seen.context.left);
    byRoot.forEach(own -> own.sort(order.thenComparingInt(seen -> seen.context.right)));
    return new TreeGrower(alone, floors, variances).grow(byRoot);
  }

  private PhoneHmms grow(List<List<Seen>> byRoot) {
    List<MixtureStatistics> wholes = byRoot.stream().map(TreeGrower::sum).toList();
    leastGain = LEAST_GAIN * Math.sqrt(wholes.stream().mapToDouble(TreeGrower::count).sum());
    for (int state = 0; state < ContextTree.STATES; state++) {
      cluster(wholes, state);
    }
    BitSet wordEdge = new BitSet();
    wordEdge.set(ContextTree.PAUSE);
    classes.add((BitSet) wordEdge.clone());
    wordEdge.set(ContextTree.UNSEEN);
    for (int phone = 0; phone < alone.phones(); phone++) {
      wordEdge.set(ContextTree.acrossWords(phone));
    }
    classes.add(wordEdge);
    for (int row = 0; row < PhoneHmms.FIRST_PHONE_ROW; row++) {
      leaf(List.of(), row);
    }
    int[] roots = new int[byRoot.size()];
    Arrays.setAll(roots, root -> branch(byRoot.get(root), ~alone.tree().roots()[root]));
    double[] chances = stays.stream().mapToDouble(Double::doubleValue).toArray();
    return new PhoneHmms(new ContextTree(roots, questions), leaves, chances);
  }

  /** Merges the two classes whose frames of this state are most alike, until one is left. */
  private void cluster(List<MixtureStatistics> wholes, int state) {
    List<BitSet> members = new ArrayList<>();
    List<MixtureStatistics> frames = new ArrayList<>();
    for (int phone = 0; phone < alone.phones(); phone++) {
      MixtureStatistics own = wholes.get(ContextTree.STATES * phone + state);
      if (count(own) > 0) {
        members.add(new BitSet());
        members
            .get(frames.size())
            .set(ContextTree.inWord(phone), ContextTree.acrossWords(phone) + 1);
        frames.add(plus(own.emptied(), 1 / count(own), own));
      }
    }
    while (members.size() > 1) {
      members.stream().filter(own -> !classes.contains(own)).forEach(classes::add);
      double[] own = frames.stream().mapToDouble(this::fit).toArray();
      int keep = 0;
      int drop = 1;
      double least = Double.POSITIVE_INFINITY;
      for (int j = 1; j < own.length; j++) {
        for (int i = 0; i < j; i++) {
          double loss = own[i] + own[j] - fit(plus(frames.get(i), 1, frames.get(j)));
          if (loss < least) {
            least = loss;
            keep = i;
            drop = j;
          }
        }
      }
      BitSet both = (BitSet) members.remove(drop).clone();
      both.or(members.get(keep));
      members.set(keep, both);
      frames.get(keep).add(1, frames.remove(drop));
    }
  }

  private int branch(List<Seen> seen, int aloneRow) {
    MixtureStatistics whole = sum(seen);
    Split left = bestSplit(seen, whole, true);
    Split right = bestSplit(seen, whole, false);
    Split split = left.gain >= right.gain ? left : right;
    if (split.gain <= leastGain) {
      return leaf(seen, aloneRow);
    }
    List<Seen> inside = new ArrayList<>();
    List<Seen> outside = new ArrayList<>();
    seen.forEach(
        one -> (split.neighbours.get(one.context.side(split.left)) ? inside : outside).add(one));
    int yes = branch(inside, aloneRow);
    int no = branch(outside, aloneRow);
    questions.add(new ContextTree.Question(split.left, split.neighbours, yes, no));
    return questions.size() - 1;
  }

  private Split bestSplit(List<Seen> seen, MixtureStatistics whole, boolean left) {
    Split best = new Split(left, new BitSet(), 0);
    if (count(whole) < 2 * LEAST_FRAMES) {
      return best;
    }
    Map<Integer, MixtureStatistics> byNeighbour = new TreeMap<>();
    for (Seen one : seen) {
      byNeighbour
          .computeIfAbsent(one.context.side(left), absent -> whole.emptied())
          .add(1, one.frames);
    }
    for (BitSet neighbours : classes) {
      MixtureStatistics inside = whole.emptied();
      byNeighbour.forEach(
          (neighbour, frames) -> {
            if (neighbours.get(neighbour)) {
              inside.add(1, frames);
            }
          });
      if (Math.min(count(inside), count(whole) - count(inside)) >= LEAST_FRAMES) {
        double gain = fit(inside) + fit(plus(whole, -1, inside)) - fit(whole);
        best = gain > best.gain ? new Split(left, neighbours, gain) : best;
      }
    }
    return best;
  }

  private int leaf(List<Seen> seen, int aloneRow) {
    Mixture own = alone.mixtures().get(aloneRow);
    if (!seen.isEmpty()) {
      Mixture single = own.around(new double[][] {own.mean(0)});
      MixtureStatistics frames = sum(seen);
      frames.addPrior(single, 3);
      own = frames.reestimate(single, floors, Set.of());
    }
    leaves.add(own);
    stays.add(alone.stay(aloneRow));
    return ~(leaves.size() - 1);
  }

  private double fit(MixtureStatistics frames) {
    return frames.ownLogLikelihood(leastVariances);
  }

  private static double count(MixtureStatistics frames) {
    return frames.occupancies()[0];
  }

  private static MixtureStatistics plus(
      MixtureStatistics first, double scale, MixtureStatistics second) {
    MixtureStatistics sum = first.emptied();
    sum.add(1, first);
    sum.add(scale, second);
    return sum;
  }

  private static MixtureStatistics sum(List<Seen> seen) {
    MixtureStatistics sum = MixtureStatistics.diagonal(1, Observations.DIMENSIONS);
    seen.forEach(one -> sum.add(1, one.frames));
    return sum;
  }
}
