package dev.earmark.internal.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives plain values to Jackson, laid out for people: a field a line, and a row of a matrix a line.
 */
final class JsonWriter {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .build();

  private static final Separators LINES =
      Separators.createDefaultInstance()
          .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
          .withObjectEmptySeparator("")
          .withArrayEmptySeparator("");
  private static final Separators INLINE =
      LINES
          .withObjectEntrySpacing(Separators.Spacing.AFTER)
          .withArrayValueSpacing(Separators.Spacing.AFTER);

  private JsonWriter() {}

  static void write(@Nullable Object value, Writer out, boolean indented) throws IOException {
    DefaultIndenter indenter = indented ? new DefaultIndenter("  ", "\n") : null;
    DefaultPrettyPrinter layout = new DefaultPrettyPrinter(indented ? LINES : INLINE);
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      write(
          value,
          json.setPrettyPrinter(layout.withObjectIndenter(indenter).withArrayIndenter(indenter)),
          indented);
    }
  }

  private static void write(@Nullable Object value, JsonGenerator json, boolean indented)
      throws IOException {
    if (value instanceof Json node) {
      write(node.value(), json, indented);
    } else if (value instanceof Map<?, ?> fields) {
      json.writeStartObject();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        json.writeFieldName(String.valueOf(field.getKey()));
        write(field.getValue(), json, indented);
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> elements) {
      write(elements.toArray(), json, indented);
    } else if (value != null && value.getClass().isArray()) {
      writeArray(value, json, indented);
    } else if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
      json.writeNull();
    } else {
      json.writeObject(value instanceof Enum<?> constant ? Suggestions.spelling(constant) : value);
    }
  }

  private static void writeArray(Object array, JsonGenerator json, boolean indented)
      throws IOException {
    Object first = Array.getLength(array) == 0 ? null : Array.get(array, 0);
    if (indented && (first instanceof Number || first instanceof String)) {
      json.writeRawValue(Json.text(array));
      return;
    }
    json.writeStartArray();
    for (int i = 0; i < Array.getLength(array); i++) {
      write(Array.get(array, i), json, indented);
    }
    json.writeEndArray();
  }
}
