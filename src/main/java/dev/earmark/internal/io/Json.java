package dev.earmark.internal.io;

import com.fasterxml.jackson.core.JsonParser;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value in a JSON document that knows where it stands, so that each fault names the file and the
 * field: {@code model.json: hmms[0].means[2] must be an array of numbers}.
 *
 * <p>Jackson's own tree would add 50 ms to every start, a third of the time to score a clip.
 */
public final class Json {
  private final String file;
  private final String path;

  /** A map, a list, a {@code double[]}, a string, a number, a boolean or null. */
  private final @Nullable Object value;

  Json(String file, String path, @Nullable Object value) {
    this.file = file;
    this.path = path;
    this.value = value;
  }

  /** Reads a document. Comments and trailing commas are allowed; a repeated key is not. */
  public static Json read(Source source) {
    return new Json(source.name(), "", JsonReader.read(source));
  }

  /** Reads a document from any of Jackson's parsers, such as TOML's. */
  public static Json read(String file, JsonParser parser) throws IOException {
    return new Json(file, "", JsonReader.document(parser));
  }

  /**
   * Writes maps, collections, arrays, strings, numbers, booleans, enums and {@code Json} values,
   * indented and with full precision. A number that is not finite becomes null.
   */
  public static void write(@Nullable Object value, Writer out) throws IOException {
    JsonWriter.write(value, out, true);
    out.write('\n');
  }

  /** The same as {@link #write}, on one line. */
  public static String text(@Nullable Object value) {
    StringWriter out = new StringWriter();
    try {
      JsonWriter.write(value, out, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  /** An object to write, in the order of its fields. Null values are left out. */
  public static final class Fields extends LinkedHashMap<String, Object> {
    private static final long serialVersionUID = 1;

    /** Adds a field. */
    public Fields and(String key, @Nullable Object value) {
      if (value != null) {
        put(key, value);
      }
      return this;
    }
  }

  /** Starts an object with its first field. */
  public static Fields object(String key, @Nullable Object value) {
    return new Fields().and(key, value);
  }

  /** A field that must be there. */
  public Json get(String key) {
    Json field = field(key);
    if (field.value == null) {
      String slip = Suggestions.nearest(key, keys());
      boolean misspelt = slip != null && !slip.equals(key);
      throw field.fault(
          "is missing; %s", misspelt ? "is \"" + slip + "\" meant to be it?" : "add it");
    }
    return field;
  }

  /** A field, or a value to stand for it if it is missing. */
  public Json get(String key, Object fallback) {
    Json field = field(key);
    return field.value != null ? field : new Json(file, field.path, fallback);
  }

  /** A fault in making something of this value, laid to this field unless it names its own. */
  public InputException invalid(InputException fault) {
    String cause = String.valueOf(fault.getMessage());
    return cause.startsWith(file + ":") ? fault : fault("is not valid: %s", cause);
  }

  /** Whether a field is there and is not null. */
  public boolean has(String key) {
    return fields().get(key) != null;
  }

  /** The keys of an object, in order. */
  public List<String> keys() {
    List<String> keys = new ArrayList<>();
    for (Object key : fields().keySet()) {
      keys.add((String) key);
    }
    return keys;
  }

  /** Refuses a field with any other key, and suggests the nearest. */
  public Json allowOnly(String... known) {
    Collection<String> allowed = Arrays.asList(known);
    for (String key : keys()) {
      if (!allowed.contains(key)) {
        throw field(key).fault("is not known; %s", Suggestions.remedy(key, allowed));
      }
    }
    return this;
  }

  public boolean isObject() {
    return value instanceof Map;
  }

  public boolean isArray() {
    return value instanceof List || value instanceof double[];
  }

  public boolean isString() {
    return value instanceof String;
  }

  /** The elements of an array. */
  public List<Json> asList() {
    List<Json> elements = new ArrayList<>();
    if (value instanceof double[] numbers) {
      for (double number : numbers) {
        elements.add(new Json(file, path + "[" + elements.size() + "]", number));
      }
    } else if (value instanceof List<?> list) {
      for (Object element : list) {
        elements.add(new Json(file, path + "[" + elements.size() + "]", element));
      }
    } else {
      throw expected("an array");
    }
    return elements;
  }

  public String asString() {
    if (value instanceof String text) {
      return text;
    }
    throw expected("text in quotes");
  }

  /** An array of strings. */
  public List<String> asStrings() {
    List<String> strings = new ArrayList<>();
    for (Json element : asList()) {
      strings.add(element.asString());
    }
    return strings;
  }

  /** A constant, spelt as {@link Suggestions#spelling} does. */
  public <E extends Enum<E>> E asEnum(Class<E> type) {
    return Suggestions.choose(file + ": " + path, asString(), type);
  }

  public boolean asBoolean() {
    if (value instanceof Boolean flag) {
      return flag;
    }
    throw expected("true or false");
  }

  /** A finite number. */
  public double asDouble() {
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return number.doubleValue();
    }
    throw expected("a finite number");
  }

  public long asLong() {
    if (value instanceof Number number && number.doubleValue() == (double) number.longValue()) {
      return number.longValue();
    }
    throw expected("a whole number");
  }

  public int asInt() {
    if (asLong() != (int) asLong()) {
      throw expected("a whole number within 2 billion");
    }
    return (int) asLong();
  }

  /** An array of finite numbers. It is the document's own array, not a copy. */
  public double[] asDoubles() {
    if (value instanceof double[] numbers) {
      return numbers;
    }
    return asList().stream().mapToDouble(Json::asDouble).toArray();
  }

  /** An array of exactly so many finite numbers. */
  public double[] asDoubles(int length) {
    requireLength(asDoubles().length, length);
    return asDoubles();
  }

  /** An array of exactly so many elements. */
  public List<Json> asList(int length) {
    List<Json> elements = asList();
    requireLength(elements.size(), length);
    return elements;
  }

  /** An array of arrays of finite numbers, of exactly this shape. */
  public double[][] asMatrix(int rows, int columns) {
    List<Json> elements = asList(rows);
    double[][] matrix = new double[rows][];
    for (int row = 0; row < rows; row++) {
      matrix[row] = elements.get(row).asDoubles(columns);
    }
    return matrix;
  }

  /** The value in plain Java types, as {@link #write} takes them. */
  public @Nullable Object value() {
    return value;
  }

  /** A fault of the form "file: field ...". */
  @SuppressWarnings("AnnotateFormatMethod")
  public InputException fault(String format, Object... arguments) {
    String cause = String.format(Locale.ROOT, format, arguments);
    return InputException.of("%s: %s %s", file, path.isEmpty() ? "the document" : path, cause);
  }

  private void requireLength(int found, int wanted) {
    if (found != wanted) {
      throw fault("has %d entries, but needs %d; make the shapes agree", found, wanted);
    }
  }

  private InputException expected(String what) {
    String found = isArray() ? "an array" : isObject() ? "an object" : String.valueOf(value);
    return fault(
        "must be %s, but is %s; correct it", what, isString() ? TextFiles.quote(found) : found);
  }

  private Json field(String key) {
    return new Json(file, path.isEmpty() ? key : path + "." + key, fields().get(key));
  }

  private Map<?, ?> fields() {
    if (value instanceof Map<?, ?> map) {
      return map;
    }
    throw expected("an object");
  }
}
