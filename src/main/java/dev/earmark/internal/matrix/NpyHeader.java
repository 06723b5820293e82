package dev.earmark.internal.matrix;

import dev.earmark.internal.io.TextFiles;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The start of a .npy file: a magic string, a length, and a Python dictionary. */
final class NpyHeader {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int WRITTEN_BYTES = 128;
  private static final List<String> TYPES =
      List.of("f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1");

  private NpyHeader() {}

  static BinaryLayout read(InputStream in) throws IOException {
    byte[] start = in.readNBytes(12);
    String text = new String(start, StandardCharsets.ISO_8859_1);
    InputException.require(
        start.length == 12 && text.startsWith(MAGIC),
        "not a NumPy matrix; write it with numpy.save");
    ByteBuffer fields = ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN);
    long bytes = start[6] == 1 ? 10L + fields.getChar(8) : 12L + fields.getInt(8);
    if (bytes < 12 || bytes > 1 << 17) {
      throw damaged();
    }
    text += new String(in.readNBytes((int) bytes - 12), StandardCharsets.ISO_8859_1);
    String dictionary = text.substring(10).replace('"', '\'').replace(" ", "");
    String type = between(dictionary, "'descr':", ",").replace("'", "");
    InputException.require(
        type.length() == 3 && TYPES.contains(type.substring(1)),
        "its values have the NumPy type %s; save them with astype(\"float64\")",
        TextFiles.quote(type));
    List<Long> shape = shape(between(dictionary, "'shape':(", ")"));
    int columns = BinaryLayout.checkShape(shape.get(0), shape.size() == 1 ? 1 : shape.get(1));
    return new BinaryLayout(
        (int) bytes,
        type.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
        type.substring(1),
        columns > 1 && dictionary.contains("'fortran_order':True"),
        shape.get(0),
        columns,
        null);
  }

  private static List<Long> shape(String text) {
    List<Long> shape = new ArrayList<>();
    try {
      for (String size : text.replace("L", "").split(",", -1)) {
        if (!size.isEmpty()) {
          shape.add(Long.parseLong(size));
        }
      }
    } catch (NumberFormatException e) {
      throw damaged();
    }
    InputException.require(
        shape.size() == 1 || shape.size() == 2,
        "the array has %d axes; save each sequence as frames by dimensions",
        shape.size());
    return shape;
  }

  private static String between(String text, String before, String after) {
    int from = text.indexOf(before);
    int to = from < 0 ? -1 : text.replace('}', ',').indexOf(after, from + before.length());
    if (to < 0) {
      throw damaged();
    }
    return text.substring(from + before.length(), to);
  }

  private static InputException damaged() {
    return InputException.of("the NumPy header is damaged; write the file again with numpy.save");
  }

  /** A header whose length does not depend on the shape, so that it can be written last. */
  static ByteBuffer write(boolean floats, long rows, int columns) {
    String dictionary =
        "{'descr': '<f"
            + (floats ? 4 : 8)
            + "', 'fortran_order': False, 'shape': ("
            + rows
            + ", "
            + columns
            + "), }";
    String text = MAGIC + "\1\0" + (char) (WRITTEN_BYTES - 10) + "\0" + dictionary;
    String padded = text + " ".repeat(WRITTEN_BYTES - 1 - text.length()) + "\n";
    return ByteBuffer.wrap(padded.getBytes(StandardCharsets.ISO_8859_1));
  }
}
