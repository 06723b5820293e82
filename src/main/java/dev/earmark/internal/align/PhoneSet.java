package dev.earmark.internal.align;

import dev.earmark.internal.lexicon.Lexicon;
import dev.earmark.internal.lexicon.Phones;
import dev.earmark.internal.lexicon.Pronunciation;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** The phones of a model, in order, and which of them serves for any name in a dictionary. */
public final class PhoneSet implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int MOST_PHONES = 500;

  private final List<String> names;
  private final Map<String, Integer> numbers = new ConcurrentHashMap<>();

  /** From names without stress digits. */
  public PhoneSet(List<String> names) {
    this.names = List.copyOf(names);
    for (int phone = 0; phone < names.size(); phone++) {
      numbers.put(names.get(phone), phone);
    }
  }

  /** The phones of a dictionary. */
  public static PhoneSet of(Lexicon lexicon) {
    Set<String> names = new TreeSet<>();
    lexicon.phones().forEach(name -> names.add(Phones.withoutStress(name)));
    names.removeIf(Pronunciation.SPOKEN_NOISE::equalsIgnoreCase);
    InputException.require(
        !names.isEmpty() && names.size() <= MOST_PHONES,
        "the dictionary has %d different phones, where 1 to %d are possible; put spaces between a word's phones",
        names.size(),
        MOST_PHONES);
    return new PhoneSet(List.copyOf(names));
  }

  /** Whether the names of other phones say enough to tell them apart by these. */
  public boolean canStart(PhoneSet others) {
    long told =
        others.names.stream().mapToInt(this::number).filter(phone -> phone >= 0).distinct().count();
    return 2 * told >= Math.min(others.names.size(), names.size() / 2);
  }

  /** The names, without stress digits. */
  public List<String> names() {
    return names;
  }

  /** Whether a phone has a model of its own. */
  public boolean has(String name) {
    int phone = number(name);
    return phone >= 0 && names.get(phone).equalsIgnoreCase(Phones.withoutStress(name));
  }

  /** The phone itself, or else the one that sounds nearest, or else -1. */
  int number(String name) {
    Integer known = numbers.get(name);
    return known != null ? known : numbers.computeIfAbsent(name, this::find);
  }

  private int find(String name) {
    if (name.equalsIgnoreCase(Pronunciation.SPOKEN_NOISE)) {
      return -1;
    }
    int own = names.indexOf(Phones.withoutStress(name));
    if (own >= 0) {
      return own;
    }
    String nearest = Phones.nearest(name, names);
    return nearest == null ? -1 : names.indexOf(nearest);
  }
}
