package dev.earmark.math;

import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Immutable settings. {@code defaults()} gives the usual ones, and each {@code with} method checks
 * its value and returns a changed copy. Options know which settings were given, so a job can refuse
 * one that would have no effect.
 *
 * @param <O> the subclass
 */
public abstract class Options<O extends Options<O>> implements Serializable, Cloneable {
  private static final long serialVersionUID = 1;

  private Set<String> given = Set.of();

  protected Options() {}

  /** Whether a setting was given, by its name in a config file. */
  public boolean has(String setting) {
    return given.contains(setting);
  }

  /** Refuses the first of these settings that was given: it has no effect {@code where}. */
  public void refuse(String where, String... settings) {
    for (String setting : settings) {
      if (has(setting)) {
        throw InputException.noEffect(setting, where);
      }
    }
  }

  /** A copy in which a setting is given. */
  protected O with(String setting, Consumer<O> change) {
    O copy = changed(change);
    Set<String> all = new HashSet<>(given);
    all.add(setting);
    ((Options<O>) copy).given = all;
    return copy;
  }

  /** A copy with a change that the user did not ask for, such as another default. */
  @SuppressWarnings("unchecked")
  protected O changed(Consumer<O> change) {
    try {
      O copy = (O) super.clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
