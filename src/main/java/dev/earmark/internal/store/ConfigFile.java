package dev.earmark.internal.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads a TOML file of options, as they would be typed on the command line. */
public final class ConfigFile {
  /**
   * One key with its value, or with the elements of its array.
   *
   * @param table the table that it stands in; empty at the top of the file
   */
  public record Entry(String table, String key, List<String> values) {}

  private ConfigFile() {}

  /** The entries, with names in lower case and with hyphens for underscores. */
  public static List<Entry> read(Source source) {
    Json document = parse(source);
    List<Entry> entries = new ArrayList<>();
    for (String name : document.keys()) {
      Json value = document.get(name);
      if (value.isObject()) {
        for (String key : value.keys()) {
          entries.add(new Entry(plain(name), plain(key), words(value.get(key))));
        }
      } else {
        entries.add(new Entry("", plain(name), words(value)));
      }
    }
    return entries;
  }

  private static Json parse(Source source) {
    try (JsonParser parser = new TomlFactory().createParser(TextFiles.read(source))) {
      return Json.read(source.name(), parser);
    } catch (JsonProcessingException fault) {
      throw InputException.causedBy(
          fault,
          "%s: not valid TOML%s: %s; write lines such as states = 5 or covariance = \"full\"",
          source.name(),
          fault.getLocation() == null ? "" : " near line " + fault.getLocation().getLineNr(),
          fault.getOriginalMessage());
    } catch (IOException fault) {
      throw source.failure(fault);
    }
  }

  private static List<String> words(Json value) {
    return value.isArray()
        ? value.asList().stream().map(ConfigFile::word).toList()
        : List.of(word(value));
  }

  private static String word(Json value) {
    if (value.isObject() || value.isArray()) {
      throw value.fault("must be a number, true, false or text in quotes");
    }
    return value.value() instanceof Double
        ? Numbers.plain(value.asDouble())
        : String.valueOf(value.value());
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
