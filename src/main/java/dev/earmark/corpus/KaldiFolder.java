package dev.earmark.corpus;

import dev.earmark.internal.io.Failures;
import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.matrix.KaldiArchive;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Kaldi data folder. Each recording of {@code wav.scp} is an entry, whose utterances are in
 * {@code segments}, {@code text} and {@code utt2spk}. Without audio, {@code feats.scp} serves.
 */
final class KaldiFolder {
  private static final List<String> SCRIPTS = List.of("wav.scp", "feats.scp");

  private record Line(long number, String rest) {}

  private final Source folder;
  private final List<Source> filesRead;

  private KaldiFolder(Source folder, List<Source> filesRead) {
    this.folder = folder;
    this.filesRead = filesRead;
  }

  static boolean isOne(Source folder) {
    return script(folder) != null;
  }

  private static @Nullable Source script(Source folder) {
    for (String name : SCRIPTS) {
      if (folder.resolve(name).kind() == Source.Kind.FILE) {
        return folder.resolve(name);
      }
    }
    return null;
  }

  static List<Entry> read(Source folder, LabelFinder finder, List<Source> filesRead) {
    Source script = Objects.requireNonNull(script(folder));
    KaldiFolder data = new KaldiFolder(folder, filesRead);
    Map<String, Entry> entries = data.entries(script, finder);
    Map<String, Line> texts = data.table(folder.resolve("text"));
    Map<String, Line> speakers = data.table(folder.resolve("utt2spk"));
    // Features are already cut into utterances.
    boolean cut =
        script.fileName().equals("wav.scp")
            && folder.resolve("segments").kind() == Source.Kind.FILE;
    Map<String, List<Utterance>> segments =
        cut ? data.segments(entries.keySet(), texts, speakers) : Map.of();
    List<Entry> described = new ArrayList<>();
    entries.forEach(
        (key, entry) -> {
          Line text = texts.get(key);
          Line speaker = speakers.get(key);
          if (cut && segments.containsKey(key)) {
            described.add(withUtterances(entry, segments.get(key)));
          } else if (!cut) {
            Entry spoken = text == null ? entry : entry.withText(text.rest);
            described.add(speaker == null ? spoken : spoken.withGroup(speaker.rest));
          }
        });
    InputException.require(
        !described.isEmpty(),
        "%s: it names no recordings; add a line for each",
        (cut ? folder.resolve("segments") : script).name());
    return described;
  }

  private static Entry withUtterances(Entry entry, List<Utterance> said) {
    said.sort(Comparator.comparingDouble(Utterance::start));
    boolean alone = said.stream().map(Utterance::speaker).distinct().count() == 1;
    return (alone ? entry.withGroup(said.get(0).speaker()) : entry).withUtterances(said);
  }

  /** The entries of a script file alone. */
  static List<Entry> readScript(Source script, LabelFinder finder, List<Source> filesRead) {
    Failures.requireExists(script);
    Source folder = Objects.requireNonNullElse(script.parent(), Source.of(Path.of("")));
    return List.copyOf(new KaldiFolder(folder, filesRead).entries(script, finder).values());
  }

  private Map<String, Entry> entries(Source script, LabelFinder finder) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    table(script)
        .forEach(
            (key, line) -> {
              try {
                entries.put(key, Entry.of(source(key, line.rest), key, null, finder));
              } catch (InputException e) {
                entries.put(
                    key, Entry.failing(key, e.in(script.name() + ", line " + line.number), finder));
              }
            });
    return entries;
  }

  private Source source(String key, String place) {
    InputException.require(
        !place.endsWith("|") && !place.startsWith("|") && !place.equals("-"),
        "%s is the command %s, and Earmark runs none; give the path of the audio file",
        key,
        TextFiles.quote(place));
    InputException.require(
        !place.isEmpty(), "%s has no path; write a name, a space and a path", key);
    InputException.require(
        !place.endsWith("]"), "%s is a range of a matrix; cut it out with copy-feats", key);
    int colon = place.lastIndexOf(':');
    if (colon > 0 && place.substring(colon + 1).matches("\\d{1,18}")) {
      Source archive = locate(place.substring(0, colon));
      return new KaldiArchive.Member(archive, key, Long.parseLong(place.substring(colon + 1)));
    }
    return locate(place);
  }

  /** Kaldi's paths are from where its recipe runs, which is usually some folders above. */
  private Source locate(String path) {
    Source fromHere = folder.file() == null ? null : Source.parse(path);
    if (fromHere != null && fromHere.kind() == Source.Kind.FILE) {
      return fromHere;
    }
    for (Source base = folder; base != null; base = base.parent()) {
      if (base.resolve(path).kind() == Source.Kind.FILE) {
        return base.resolve(path).named(path);
      }
    }
    return folder.resolve(path).named(path);
  }

  /** The lines of a file by their first word. A missing file has none. */
  private Map<String, Line> table(Source file) {
    Map<String, Line> table = new LinkedHashMap<>();
    if (file.kind() != Source.Kind.FILE) {
      return table;
    }
    filesRead.add(file);
    Lines.forEach(
        TextFiles.read(file),
        (text, number) -> {
          List<String> words = Lines.words(text, 2);
          Line line = new Line(number, words.size() > 1 ? TextFiles.tidy(words.get(1)) : "");
          InputException.require(
              table.put(words.get(0), line) == null,
              "%s: line %d names %s again; keep one line for it",
              file.name(),
              number,
              words.get(0));
        });
    return table;
  }

  /**
   * The utterances of each recording. An end of -1 is the recording's, and a channel counts from 0.
   */
  private Map<String, List<Utterance>> segments(
      Set<String> recordings, Map<String, Line> texts, Map<String, Line> speakers) {
    Source file = folder.resolve("segments");
    Map<String, List<Utterance>> segments = new HashMap<>();
    table(file)
        .forEach(
            (key, line) -> {
              List<String> fields = Lines.words(line.rest);
              double start = fields.size() >= 3 ? Numbers.parse(fields.get(1)) : Double.NaN;
              double end = fields.size() >= 3 ? Numbers.parse(fields.get(2)) : Double.NaN;
              InputException.require(
                  start >= 0 && (end > start || end == -1),
                  "%s: line %d is %s; write it as \"utterance recording start end\"",
                  file.name(),
                  line.number,
                  TextFiles.quote(key + " " + line.rest));
              InputException.require(
                  recordings.contains(fields.get(0)),
                  "%s: line %d: wav.scp has no recording %s; add it there",
                  file.name(),
                  line.number,
                  fields.get(0));
              InputException.require(
                  texts.isEmpty() || texts.containsKey(key),
                  "%s: it has no line for %s; add one, or remove that segment",
                  folder.resolve("text").name(),
                  key);
              String text = texts.getOrDefault(key, new Line(0, "")).rest;
              String speaker = speakers.getOrDefault(key, new Line(0, fields.get(0))).rest;
              int channel =
                  fields.size() > 3 ? Math.max(0, (int) Numbers.parse(fields.get(3)) + 1) : 0;
              segments
                  .computeIfAbsent(fields.get(0), unused -> new ArrayList<>())
                  .add(
                      new Utterance(
                          start, end < 0 ? Double.POSITIVE_INFINITY : end, text, speaker, channel));
            });
    return segments;
  }
}
