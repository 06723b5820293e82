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
  @SuppressWarnings("unchecked")
  protected O with(String setting, Consumer<O> change) {
    try {
      Options<O> copy = (Options<O>) super.clone();
      copy.given = new HashSet<>(given);
      copy.given.add(setting);
      change.accept((O) copy);
      return (O) copy;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
