package dev.earmark.corpus;

import dev.earmark.audio.Recording;
import dev.earmark.internal.audio.ChannelPowers;
import dev.earmark.internal.corpus.FoundLabels;
import dev.earmark.internal.label.Speech;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes utterances of what a label file says is spoken, and labelled spans of utterances. */
final class Utterances {

  private Utterances() {}

  static Utterance whole(String text, String speaker, int channel) {
    return new Utterance(0, Double.POSITIVE_INFINITY, text, speaker, channel);
  }

  /** A transcript is one utterance. Without one, a file may say what is spoken when. */
  static List<Utterance> of(FoundLabels files, Entry entry) {
    String transcript = files.transcript();
    if (transcript != null) {
      return List.of(whole(transcript, entry.speaker(), entry.channel));
    }
    Speech speech = files.speech();
    if (speech == null) {
      return files.hasBlankFile() ? List.of(whole("", entry.speaker(), entry.channel)) : List.of();
    }
    return of(speech, entry);
  }

  /**
   * The speaker is the entry's group, unless the file has several, or else the file's, or else the
   * folder. The words of an earlier alignment are joined, so that their times play no part.
   */
  private static List<Utterance> of(Speech speech, Entry entry) {
    Map<String, List<Segment>> bySpeaker =
        speech.utterances().stream()
            .collect(Collectors.groupingBy(Segment::tier, LinkedHashMap::new, Collectors.toList()));
    boolean several = bySpeaker.size() > 1;
    Map<String, Integer> channels =
        several && entry.channel == 0 && entry.input().isRecording()
            ? channels(bySpeaker, entry.input().recording())
            : Map.of();
    List<Utterance> utterances = new ArrayList<>();
    bySpeaker.forEach(
        (named, own) -> {
          String speaker =
              named.isEmpty() || (entry.group() != null && !several) ? entry.speaker() : named;
          int channel = channels.getOrDefault(named, entry.channel);
          if (speech.isAlignment()) {
            utterances.add(
                whole(
                    own.stream().map(Segment::label).collect(Collectors.joining(" ")),
                    speaker,
                    channel));
          } else {
            own.forEach(
                said ->
                    utterances.add(
                        new Utterance(said.start(), said.end(), said.label(), speaker, channel)));
          }
        });
    utterances.sort(Comparator.comparingDouble(Utterance::start));
    return utterances;
  }

  /** The channel of each speaker who has one, judged by the time in which nobody else talks. */
  private static Map<String, Integer> channels(
      Map<String, List<Segment>> bySpeaker, Recording recording) {
    ChannelPowers powers = ChannelPowers.of(recording);
    Map<String, BitSet> talking = new LinkedHashMap<>();
    bySpeaker.forEach((speaker, own) -> talking.put(speaker, steps(own)));
    Map<String, Integer> channels = new HashMap<>();
    talking.forEach(
        (speaker, own) -> {
          BitSet alone = (BitSet) own.clone();
          talking.forEach(
              (other, theirs) -> alone.andNot(other.equals(speaker) ? new BitSet() : theirs));
          channels.put(speaker, powers.dominantDuring(alone));
        });
    // With two speakers on two channels, one who is never heard alone has the channel that the
    // other lacks. If neither is, the first tier has the first channel.
    if (talking.size() == 2 && channels.containsValue(0) && powers.areTwoSources()) {
      List<String> pair = List.copyOf(talking.keySet());
      boolean swapped =
          channels.getOrDefault(pair.get(0), 0) == 2 || channels.getOrDefault(pair.get(1), 0) == 1;
      return Map.of(pair.get(0), swapped ? 2 : 1, pair.get(1), swapped ? 1 : 2);
    }
    return channels;
  }

  private static BitSet steps(List<Segment> speech) {
    BitSet steps = new BitSet();
    speech.forEach(
        said -> steps.set(ChannelPowers.stepAt(said.start()), ChannelPowers.stepAt(said.end())));
    return steps;
  }

  /** Each utterance as a span that is labelled with its text, or without any, with its speaker. */
  static Annotation asSpans(List<Utterance> utterances, Entry entry, LabelOptions options) {
    boolean open = utterances.stream().anyMatch(said -> Double.isInfinite(said.end()));
    double duration = open ? entry.input().recording().describe(Listener.SILENT).seconds() : 0;
    List<Segment> spans = new ArrayList<>();
    for (Utterance said : utterances) {
      double end = Double.isInfinite(said.end()) ? Math.max(duration, said.start()) : said.end();
      spans.add(new Segment(said.start(), end, options.rename(label(said))));
    }
    return new Annotation(entry.name(), spans, entry.background(), List.of());
  }

  static String label(Utterance said) {
    return said.text().isEmpty() ? said.speaker() : said.text();
  }
}
