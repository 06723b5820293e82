package dev.earmark.internal.screen;

import dev.earmark.screen.Stretch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The worst few stretches of a recording for one fault. Those that nearly touch are joined. */
final class Places {
  private static final int MOST = 10;

  private record Place(double start, double end, double weight) {}

  private final double reach;
  private final List<Place> places = new ArrayList<>();

  /** Stretches no farther apart than {@code reach} are one. */
  Places(double reach) {
    this.reach = reach;
  }

  /** Takes the next stretch in order of time. A heavier one is worse. */
  void add(double start, double end, double weight) {
    int last = places.size() - 1;
    if (last >= 0 && start <= places.get(last).end + reach) {
      Place earlier = places.get(last);
      places.set(
          last, new Place(earlier.start, Math.max(end, earlier.end), earlier.weight + weight));
    } else {
      dropLightest();
      places.add(new Place(start, end, weight));
    }
  }

  private void dropLightest() {
    if (places.size() > MOST) {
      places.remove(Collections.min(places, Comparator.comparingDouble(Place::weight)));
    }
  }

  /** The worst first. */
  List<Stretch> stretches() {
    dropLightest();
    places.sort(Comparator.comparingDouble(Place::weight).reversed());
    List<Stretch> stretches = new ArrayList<>();
    for (Place place : places) {
      stretches.add(new Stretch(place.start, place.end));
    }
    return stretches;
  }
}
