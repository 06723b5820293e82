package dev.earmark.internal.io;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays out JSON for people to read: a field a line, and a row of a matrix a line. */
final class JsonWriter {
  private final Writer out;
  private final boolean indented;

  private JsonWriter(Writer out, boolean indented) {
    this.out = out;
    this.indented = indented;
  }

  static void write(@Nullable Object value, Writer out, boolean indented) throws IOException {
    new JsonWriter(out, indented).value(value, 0);
  }

  private void value(@Nullable Object value, int depth) throws IOException {
    if (value instanceof Json json) {
      value(json.value(), depth);
    } else if (value instanceof Map<?, ?> map) {
      object(map, depth);
    } else if (value instanceof Collection<?> elements) {
      array(elements, depth);
    } else if (value != null && value.getClass().isArray()) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (int i = 0; i < Array.getLength(value); i++) {
        elements.add(Array.get(value, i));
      }
      array(elements, depth);
    } else if (value instanceof Double number) {
      out.write(Double.isFinite(number) ? Numbers.text(number.doubleValue()) : "null");
    } else if (value instanceof Float number) {
      out.write(Float.isFinite(number) ? Numbers.text(number.floatValue()) : "null");
    } else if (value instanceof String text) {
      out.append('"').write(JsonStringEncoder.getInstance().quoteAsString(text));
      out.write('"');
    } else if (value instanceof Enum<?> constant) {
      value(Suggestions.spelling(constant), depth);
    } else if (isScalar(value)) {
      out.write(String.valueOf(value));
    } else {
      throw new IllegalArgumentException("no JSON form for " + value);
    }
  }

  private void object(Map<?, ?> fields, int depth) throws IOException {
    out.write('{');
    int index = 0;
    for (Map.Entry<?, ?> field : fields.entrySet()) {
      separate(index++, indented, depth + 1);
      value(String.valueOf(field.getKey()), depth);
      out.write(": ");
      value(field.getValue(), depth + 1);
    }
    separate(0, indented && index > 0, depth);
    out.write('}');
  }

  private void array(Collection<?> elements, int depth) throws IOException {
    boolean lines = indented && !elements.isEmpty() && !isScalar(elements.iterator().next());
    out.write('[');
    int index = 0;
    for (Object element : elements) {
      separate(index++, lines, depth + 1);
      value(element, depth + 1);
    }
    separate(0, lines, depth);
    out.write(']');
  }

  private void separate(int index, boolean newLine, int depth) throws IOException {
    if (index > 0) {
      out.write(newLine ? "," : ", ");
    }
    if (newLine) {
      out.append('\n').write("  ".repeat(depth));
    }
  }

  private static boolean isScalar(@Nullable Object value) {
    return value == null
        || value instanceof Number
        || value instanceof String
        || value instanceof Boolean;
  }
}
