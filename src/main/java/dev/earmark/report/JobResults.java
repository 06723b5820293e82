package dev.earmark.report;

import dev.earmark.corpus.Entry;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import dev.earmark.model.Model;
import dev.earmark.model.Score;
import dev.earmark.task.Result;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a job has already found, by {@link Entry#id}. Whatever is missing, the model is asked for.
 *
 * @param aligned whether the segments are the times of transcripts
 */
record JobResults(
    Map<String, Result<List<Segment>>> segments,
    boolean aligned,
    Map<String, Result<List<Score>>> scores,
    Map<String, Result<List<Segment>>> marks) {
  static final JobResults NONE = new JobResults(Map.of(), false, Map.of(), Map.of());

  static <R> Map<String, Result<R>> byId(Collection<Result<R>> results) {
    Map<String, Result<R>> byId = new HashMap<>();
    results.forEach(result -> byId.put(result.entry().id(), result));
    return byId;
  }

  JobResults withSegments(Collection<Result<List<Segment>>> found, boolean ofTranscripts) {
    return new JobResults(byId(found), ofTranscripts, scores, marks);
  }

  JobResults withScores(Collection<Result<List<Score>>> found) {
    return new JobResults(segments, aligned, byId(found), marks);
  }

  JobResults withMarks(Collection<Result<List<Segment>>> found) {
    return new JobResults(segments, aligned, scores, byId(found));
  }

  /** The segments that the job found, or none. Throws the fault of an entry that failed. */
  List<Segment> givenSegments(Entry entry) {
    Result<List<Segment>> given = segments.get(entry.id());
    return given == null ? List.of() : given.get();
  }

  List<Segment> segments(Entry entry, Model model) {
    if (segments.containsKey(entry.id())) {
      return givenSegments(entry);
    }
    return aligned
        ? model.align(entry, Listener.SILENT)
        : model.tag(entry.input(), Listener.SILENT);
  }

  List<Score> scores(Entry entry, Model model) {
    Result<List<Score>> given = scores.get(entry.id());
    return given == null ? model.score(entry, Listener.SILENT) : given.get();
  }

  List<Segment> marks(Entry entry) {
    Result<List<Segment>> given = marks.get(entry.id());
    return given == null ? List.of() : given.get();
  }
}
