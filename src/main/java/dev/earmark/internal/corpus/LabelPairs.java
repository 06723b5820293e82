package dev.earmark.internal.corpus;

import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.label.LabelFile;
import dev.earmark.internal.label.RavenLabels;
import dev.earmark.internal.label.RecordingLabels;
import dev.earmark.io.Source;
import dev.earmark.label.LabelOptions;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Pairs the recordings of two label files, or folders of them, by name. No audio is read. */
public final class LabelPairs {
  /** The two sets of labels of one recording. */
  public record Pair(String name, FoundLabels reference, FoundLabels answer) {}

  /** The recordings on one side: for each, its whole path and the files that hold its labels. */
  private final class Side {
    final Source origin;
    final Map<String, String> paths = new LinkedHashMap<>();
    final Map<String, InputException> faults = new HashMap<>();
    final Map<String, String> shown = new HashMap<>();
    final Map<String, Map<Source, RecordingLabels>> labels = new HashMap<>();

    /** The one file for all the recordings, which may leave out the silent ones. */
    @Nullable LabelFile forAll;

    Side(Source origin) {
      this.origin = origin;
      if (origin.kind() != Source.Kind.FOLDER) {
        InputException.require(
            !Folders.isAudio(origin),
            "%s: this is a recording; name its references with `labels`",
            origin.name());
        LabelFile file = add(origin, origin.name());
        forAll = file.isAnonymous() ? null : file;
        return;
      }
      List<Source> files = Folders.labelFiles(origin);
      InputException.require(
          !files.isEmpty(), "%s: the folder holds no label files; check the path", origin.name());
      for (Source file : files) {
        String path = Folders.pathWithin(origin, file);
        try {
          add(file, path);
        } catch (InputException e) {
          faults.putIfAbsent(stem(path), e);
          paths.putIfAbsent(stem(path), file.location());
        }
      }
    }

    private LabelFile add(Source source, String path) {
      LabelFile file = LabelFile.read(source, options);
      String stem = stem(path);
      List<String> named = file.recordings();
      // In a folder, a file that is named after its only recording is known by its place.
      boolean byPlace =
          file.isAnonymous()
              || (!source.equals(origin)
                  && named.size() <= 1
                  && named.stream().allMatch(name -> PathKeys.sameBaseName(name, stem)));
      if (byPlace) {

        put(
            stem,
            RavenLabels.withoutTableName(source.location()),
            source,
            file.labelsOf(named.isEmpty() ? stem : named.get(0)));
      } else {
        named.forEach(name -> put(name, name, source, file.labelsOf(name)));
      }
      return file;
    }

    private void put(String name, String path, Source source, RecordingLabels found) {
      if (found.transcript() == null || source.equals(origin)) {
        paths.putIfAbsent(name, path);
        shown.putIfAbsent(
            name, path.equals(name) && !found.file().isAnonymous() ? name : source.name());
        labels.computeIfAbsent(name, unused -> new LinkedHashMap<>()).put(source, found);
        spellings.addAll(found.spellings());
      }
    }

    FoundLabels found(@Nullable String name, String wanted) {
      InputException fault = faults.get(name);
      if (fault != null) {
        throw fault;
      }
      Map<Source, RecordingLabels> files = name == null ? null : labels.get(name);
      if (files == null && forAll != null) {
        files = Map.of(origin, forAll.labelsOf(wanted));
      }
      if (files == null) {
        throw InputException.of(
            "%s: %s has no labels for it; add them, or leave it out", wanted, origin.name());
      }
      Map<Source, RecordingLabels> own = files;
      FoundLabels found =
          new FoundLabels(
              wanted,
              List.copyOf(own.keySet()),
              file -> Objects.requireNonNull(own.get(file)),
              options);
      tierTaken |= found.takesTier();
      found.tiers();
      return found;
    }
  }

  private final LabelOptions options;
  private final Consumer<InputException> failures;
  private final Set<String> spellings = new HashSet<>();
  private boolean tierTaken;

  private LabelPairs(LabelOptions options, Consumer<InputException> failures) {
    this.options = options;
    this.failures = failures;
  }

  /**
   * A pair for each recording of the reference.
   *
   * @param failures hears of each file that cannot be read and each recording that has no pair
   */
  public static List<Pair> of(
      Source reference,
      Source answer,
      LabelOptions options,
      Consumer<InputException> failures,
      Listener listener) {
    LabelPairs pairing = new LabelPairs(options, failures);
    List<Pair> pairs =
        pairing.pair(pairing.new Side(reference), pairing.new Side(answer), listener);
    if (!pairs.isEmpty()) {
      options.requireEffect(pairing.spellings, pairing.tierTaken);
    }
    return pairs;
  }

  private static String stem(String path) {
    return PathKeys.stem(RavenLabels.withoutTableName(path));
  }

  private List<Pair> pair(Side references, Side answers, Listener listener) {
    Map<String, String> partners = partners(references, answers);
    Set<String> unpaired = new LinkedHashSet<>(answers.paths.keySet());
    partners.values().forEach(unpaired::remove);
    InputException.require(
        unpaired.isEmpty() || references.paths.isEmpty() || !partners.isEmpty(),
        "%s and %s have no recording in common (%s against %s); give them the same names",
        references.origin.name(),
        answers.origin.name(),
        Suggestions.some(references.paths.keySet()),
        Suggestions.some(unpaired));
    List<Pair> pairs = new ArrayList<>();
    for (String name : references.paths.keySet()) {
      try {
        String shown = references.shown.getOrDefault(name, name);
        pairs.add(
            new Pair(
                shown, references.found(name, shown), answers.found(partners.get(name), shown)));
      } catch (InputException e) {
        failures.accept(e);
      }
    }
    if (!unpaired.isEmpty()) {
      listener.warn(
          answers.origin.name()
              + ": left out, as there is no reference: "
              + Suggestions.some(unpaired));
    }
    return pairs;
  }

  /** The answer's name for each reference. Longer paths choose first, since they say more. */
  private Map<String, String> partners(Side references, Side answers) {
    Set<String> names = references.paths.keySet();
    boolean twoFiles =
        references.origin.kind() == Source.Kind.FILE && answers.origin.kind() == Source.Kind.FILE;
    if (twoFiles && names.size() == 1 && answers.paths.size() == 1) {
      return Map.of(names.iterator().next(), answers.paths.keySet().iterator().next());
    }
    Map<String, Integer> tailUses = new HashMap<>();
    for (String key : names.stream().map(PathKeys::key).collect(Collectors.toSet())) {
      PathKeys.tails(key).forEach(tail -> tailUses.merge(tail, 1, Integer::sum));
    }
    NameIndex index = new NameIndex(answers.paths.keySet());
    Map<String, String> partners = new HashMap<>();
    Set<String> taken = new HashSet<>();
    for (String name :
        names.stream()
            .sorted(Comparator.comparingInt(name -> -PathKeys.tails(PathKeys.key(name)).size()))
            .toList()) {
      List<String> tails = PathKeys.tails(PathKeys.key(name));
      int shared = (int) tails.stream().filter(tail -> tailUses.getOrDefault(tail, 0) > 1).count();
      String path = references.paths.getOrDefault(name, name);
      try {
        String partner =
            index.find(
                new RecordingName(
                    name,
                    name,
                    path,
                    Math.min(tails.size(), shared + 1),
                    answers.paths.containsKey(name) && shared > 0,
                    taken));
        if (partner != null) {
          partners.put(name, partner);
          taken.add(PathKeys.fold(partner.startsWith("*/") ? partner.substring(2) : partner));
        }
      } catch (InputException e) {
        failures.accept(e);
        references.paths.remove(name);
      }
    }
    return partners;
  }
}
