package dev.earmark.internal.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.earmark.internal.math.Limits;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds plain values from Jackson's tokens. An array of finite numbers stays unboxed. */
final class JsonReader {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private JsonReader() {}

  static @Nullable Object read(Source source) {
    TextFiles.requireAtMost(source, Limits.MODEL_FILE_BYTES);
    try (InputStream in = source.open();
        JsonParser parser = FACTORY.createParser(in)) {
      try {
        return document(parser);
      } catch (JsonProcessingException e) {
        throw malformed(source, parser, e);
      }
    } catch (IOException e) {
      throw source.failure(e);
    }
  }

  private static InputException malformed(
      Source source, JsonParser parser, JsonProcessingException fault) {
    JsonLocation at = parser.currentLocation();
    String field = parser.getParsingContext().pathAsPointer().toString();
    String cause = fault.getOriginalMessage().split("[:(\\n]", 2)[0].strip();
    boolean cut = cause.contains("end-of-input");
    return InputException.causedBy(
        fault,
        "%s: not valid JSON at line %d, column %d%s: %s",
        source.name(),
        at.getLineNr(),
        at.getColumnNr(),
        field.isEmpty() ? "" : ", in " + TextFiles.quote(field.substring(1)),
        cut ? "the file is cut short; copy or save it again" : cause + "; correct it there");
  }

  static @Nullable Object document(JsonParser parser) throws IOException {
    if (parser.nextToken() == null) {
      throw new JsonParseException(parser, "end-of-input");
    }
    Object value = value(parser);
    if (parser.nextToken() != null) {
      throw new JsonParseException(parser, "more text follows the document");
    }
    return value;
  }

  private static @Nullable Object value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(parser);
      case START_ARRAY -> array(parser);
      case VALUE_NUMBER_INT -> parser.getNumberValue();
      case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> null;
      default -> parser.getText();
    };
  }

  private static Object object(JsonParser parser) throws IOException {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      fields.put(key, value(parser));
    }
    return fields;
  }

  private static Object array(JsonParser parser) throws IOException {
    double[] numbers = new double[16];
    int count = 0;
    while (parser.nextToken().isNumeric() && Double.isFinite(parser.getDoubleValue())) {
      if (count == numbers.length) {
        numbers = Arrays.copyOf(numbers, 2 * count);
      }
      numbers[count++] = parser.getDoubleValue();
    }
    if (parser.currentToken() == JsonToken.END_ARRAY) {
      return Arrays.copyOf(numbers, count);
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      elements.add(numbers[i]);
    }
    do {
      elements.add(value(parser));
    } while (parser.nextToken() != JsonToken.END_ARRAY);
    return elements;
  }
}
