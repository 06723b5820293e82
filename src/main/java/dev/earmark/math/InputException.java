package dev.earmark.math;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A fault in what the user gave: a file, an option or the data. The message is one line of the form
 * "file: cause; remedy". It names a setting between backticks, as a config file spells it.
 */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final @Nullable String unusedSetting;

  private InputException(
      String message, @Nullable Throwable cause, @Nullable String unusedSetting) {
    super(message, cause);
    this.unusedSetting = unusedSetting;
  }

  /** Formats the message as {@link String#format} does, in the root locale. */
  @SuppressWarnings("AnnotateFormatMethod")
  public static InputException of(String format, Object... arguments) {
    return new InputException(String.format(Locale.ROOT, format, arguments), null, null);
  }

  /** As {@link #of}, keeping the exception that showed the fault. */
  @SuppressWarnings("AnnotateFormatMethod")
  public static InputException causedBy(Throwable cause, String format, Object... arguments) {
    return new InputException(String.format(Locale.ROOT, format, arguments), cause, null);
  }

  /** The fault of a setting that would be ignored, as in "`mmi` has no effect on a lone HMM". */
  public static InputException noEffect(String setting, String where) {
    return new InputException(
        "`" + setting + "` has no effect " + where + "; leave it out", null, setting);
  }

  /** The setting that was refused because it would have no effect, if that is the fault. */
  public Optional<String> unusedSetting() {
    return Optional.ofNullable(unusedSetting);
  }

  /** Throws unless the condition holds. */
  public static void require(boolean condition, String format, Object... arguments) {
    if (!condition) {
      throw of(format, arguments);
    }
  }

  /** This fault with the name of the file, or of the field, in front. */
  public InputException in(String name) {
    String message = String.valueOf(getMessage());
    return message.startsWith(name + ":")
        ? this
        : new InputException(name + ": " + message, this, unusedSetting);
  }
}
