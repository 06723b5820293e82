package dev.earmark.internal.store;

import dev.earmark.internal.align.Acoustics;
import dev.earmark.internal.align.Bigram;
import dev.earmark.internal.align.ContextTree;
import dev.earmark.internal.align.PackedMixtures;
import dev.earmark.internal.align.PhoneHmms;
import dev.earmark.internal.align.PhoneSet;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.lexicon.Lexicon;
import dev.earmark.math.InputException;
import dev.earmark.model.PhoneModel;
import dev.earmark.model.Provenance;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The fields of a model file of the kind "phones". */
final class PhoneJson {
  /** Long texts are saved in parts, since JSON readers limit the length of a string. */
  private static final int PART = 1 << 20;

  private PhoneJson() {}

  static Map<String, Object> write(PhoneModel model) {
    return Json.object("kind", "phones")
        .and("phones", model.phones())
        .and("in-context", write(model.acoustics().inContext()))
        .and("alone", write(model.acoustics().alone()))
        .and("dictionary", parts(model.lexicon().entriesText()))
        .and("letter-rules", parts(model.lexicon().rulesText()))
        .and("bigram", parts(model.bigram().text()));
  }

  static PhoneModel read(Json json, Provenance provenance) {
    json.allowOnly(
        "format",
        "kind",
        "phones",
        "in-context",
        "alone",
        "dictionary",
        "letter-rules",
        "bigram",
        "provenance");
    return new PhoneModel(
        new Acoustics(
            new PhoneSet(json.get("phones").asStrings()),
            hmms(json.get("in-context")),
            hmms(json.get("alone"))),
        Lexicon.of(text(json.get("dictionary")), text(json.get("letter-rules"))),
        new Bigram(text(json.get("bigram"))),
        provenance);
  }

  /**
   * A question is its side (0 for left), its two branches, and then the neighbours that it asks
   * for.
   */
  private static Map<String, Object> write(PhoneHmms hmms) {
    List<List<Integer>> questions = new ArrayList<>();
    for (ContextTree.Question question : hmms.tree().questions()) {
      IntStream head = IntStream.of(question.left() ? 0 : 1, question.yes(), question.no());
      questions.add(IntStream.concat(head, question.neighbours().stream()).boxed().toList());
    }
    return Json.object("roots", hmms.tree().roots())
        .and("questions", questions)
        .and("stays", IntStream.range(0, hmms.rows()).mapToDouble(hmms::stay).toArray())
        .and(
            "mixtures",
            IntStream.range(0, hmms.rows())
                .mapToObj(row -> base64(hmms.mixtures().values(row)))
                .toList());
  }

  private static PhoneHmms hmms(Json json) {
    json.allowOnly("roots", "questions", "stays", "mixtures");
    List<ContextTree.Question> questions = new ArrayList<>();
    for (Json question : json.get("questions").asList()) {
      int[] fields = integers(question);
      BitSet neighbours = new BitSet();
      for (int at = 3; at < fields.length; at++) {
        if (fields[at] < 0 || fields[at] > Character.MAX_VALUE) {
          throw question.fault("asks for the neighbour %d; fit the model again", fields[at]);
        }
        neighbours.set(fields[at]);
      }
      if (fields.length < 3) {
        throw question.fault("must hold a side and two branches; fit the model again");
      }
      questions.add(new ContextTree.Question(fields[0] == 0, neighbours, fields[1], fields[2]));
    }
    List<float[]> mixtures = json.get("mixtures").asList().stream().map(PhoneJson::floats).toList();
    ContextTree tree = new ContextTree(integers(json.get("roots")), questions);
    double[] stays = json.get("stays").asDoubles();
    try {
      return new PhoneHmms(tree, new PackedMixtures(mixtures), stays);
    } catch (InputException fault) {
      throw json.fault("is not valid: %s; fit the model again", String.valueOf(fault.getMessage()));
    }
  }

  private static int[] integers(Json json) {
    return Arrays.stream(json.asDoubles()).mapToInt(value -> (int) value).toArray();
  }

  private static String base64(float[] values) {
    ByteBuffer bytes =
        ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(values);
    return Base64.getEncoder().encodeToString(bytes.array());
  }

  private static float[] floats(Json json) {
    try {
      byte[] bytes = Base64.getDecoder().decode(json.asString());
      float[] values = new float[bytes.length / Float.BYTES];
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
      return values;
    } catch (IllegalArgumentException notBase64) {
      throw json.fault("is not Base64; fit the model again");
    }
  }

  /** Each part ends with a line. */
  private static List<String> parts(String text) {
    List<String> parts = new ArrayList<>();
    for (int from = 0, to; from < text.length(); from = to) {
      int line = text.indexOf('\n', from + PART);
      to = line < 0 ? text.length() : line + 1;
      parts.add(text.substring(from, to));
    }
    return parts;
  }

  private static String text(Json parts) {
    return String.join("", parts.asStrings());
  }
}
