package dev.earmark.internal.matrix;

import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.math.Limits;
import dev.earmark.io.Source;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Kaldi archive: for each matrix a key, a space, and the values in binary or between brackets.
 */
public final class KaldiArchive {
  private static final int LONGEST_KEY = 1024;
  private static final String BINARY = "\0B";

  /** One matrix of an archive, as if it were a file of its own that lay beside the archive. */
  public record Member(String name, Source archive, String key, long offset) implements Source {
    public Member(Source archive, String key, long offset) {
      this(archive.name() + ":" + key, archive, key, offset);
    }

    @Override
    public Source named(String other) {
      return new Member(other, archive, key, offset);
    }

    @Override
    public InputStream open() {
      InputStream in = archive.open();
      try {
        in.skipNBytes(offset);
        return in;
      } catch (IOException e) {
        try (in) {
          throw failure(e);
        } catch (IOException closing) {
          throw failure(closing);
        }
      }
    }

    @Override
    public long size() {
      return archive.size() - offset;
    }

    @Override
    public String location() {
      return archive.location() + "/" + fileName();
    }

    @Override
    public String fileName() {
      return key + ".ark";
    }

    @Override
    public @Nullable Source parent() {
      return archive.parent();
    }
  }

  private KaldiArchive() {}

  public static boolean isOne(Source file) {
    return file.extension().equals("ark") && !(file instanceof Member);
  }

  /** The matrices in order, each named by its key. There is at least one. */
  public static List<Member> members(Source archive) {
    List<Member> members = new ArrayList<>();
    try (InputStream in = new BufferedInputStream(archive.open())) {
      long offset = 0;
      for (byte[] word = word(in); word.length > 0; word = word(in)) {
        offset += word.length;
        String key = TextFiles.decode(word).strip();
        if (!key.isEmpty()) {
          members.add(new Member(archive, key, offset));
          offset += skipMatrix(in);
        }
      }
    } catch (IOException e) {
      throw archive.failure(e);
    } catch (InputException e) {
      throw e.in(archive.name());
    }
    InputException.require(
        !members.isEmpty(), "%s: the archive is empty; write it again", archive.name());
    return members;
  }

  /** The bytes up to and with the next space. */
  private static byte[] word(InputStream in) throws IOException {
    ByteArrayOutputStream word = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0; next = in.read()) {
      word.write(next);
      if (next == ' ') {
        break;
      }
      if (next == 0 || word.size() > LONGEST_KEY) {
        throw notMatrices();
      }
    }
    return word.toByteArray();
  }

  private static long skipMatrix(InputStream in) throws IOException {
    if (!isBinary(in)) {
      return text(in).length();
    }
    BinaryLayout layout = layout(in);
    in.skipNBytes(layout.totalBytes() - layout.bytes());
    return layout.totalBytes();
  }

  private static boolean isBinary(InputStream in) throws IOException {
    in.mark(1);
    boolean binary = in.read() == 0;
    in.reset();
    return binary;
  }

  /** Up to and with the closing bracket. */
  private static String text(InputStream in) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int next = 0; next != ']'; text.append((char) next)) {
      next = in.read();
      if (next < 0 || text.length() > Limits.TEXT_FILE_BYTES) {
        throw notMatrices();
      }
    }
    return text.toString();
  }

  static BlockReader reader(Source file) throws IOException {
    Source matrix = file;
    if (isOne(file)) {
      List<Member> members = members(file);
      InputException.require(
          members.size() == 1,
          "the archive holds %d matrices; make a corpus of it, or give one",
          members.size());
      matrix = members.get(0);
    }
    try (InputStream in = new BufferedInputStream(matrix.open())) {
      if (isBinary(in)) {
        return new BinaryReader(matrix, KaldiArchive::layout);
      }
      String text = text(in).strip();
      if (!text.startsWith("[")) {
        throw notMatrices();
      }
      double[][] rows =
          text.substring(1, text.length() - 1)
              .lines()
              .filter(line -> !line.isBlank())
              .map(
                  line ->
                      Arrays.stream(line.strip().split("\\s+", -1))
                          .mapToDouble(Numbers::parse)
                          .toArray())
              .toArray(double[][]::new);
      FrameStream frames = Frames.ofRows(rows).stream();
      return frames::next;
    }
  }

  static BinaryLayout layout(InputStream in) throws IOException {
    if (!new String(in.readNBytes(2), StandardCharsets.ISO_8859_1).equals(BINARY)) {
      throw notMatrices();
    }
    String token = new String(word(in), StandardCharsets.ISO_8859_1);
    int bytes = BINARY.length() + token.length();
    if (token.matches("CM[23]? ")) {
      return compressed(in, token.strip(), bytes);
    }
    if (!token.matches("[FD][MV] ")) {
      throw notMatrices();
    }
    // Each size is preceded by its own length. A vector is one frame.
    boolean vector = token.charAt(1) == 'V';
    ByteBuffer sizes = BinaryLayout.read(in, vector ? 5 : 10, ByteOrder.LITTLE_ENDIAN);
    int rows = vector ? 1 : sizes.getInt(1);
    int columns = BinaryLayout.checkShape(rows, sizes.getInt(vector ? 1 : 6));
    String type = token.charAt(0) == 'F' ? "f4" : "f8";
    return new BinaryLayout(
        bytes + sizes.limit(), ByteOrder.LITTLE_ENDIAN, type, false, rows, columns, null);
  }

  /**
   * CM2 and CM3 spread codes of 16 or 8 bits over the matrix's range. CM gives each column's least
   * value, quartiles and greatest in that way, and puts the codes 0, 64, 192 and 255 at those.
   */
  private static BinaryLayout compressed(InputStream in, String kind, int bytes)
      throws IOException {
    ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    ByteBuffer header = BinaryLayout.read(in, 16, order);
    float least = header.getFloat(0);
    float step = header.getFloat(4) / (kind.equals("CM3") ? 255 : 65535);
    int rows = header.getInt(8);
    int columns = BinaryLayout.checkShape(rows, header.getInt(12));
    if (!kind.equals("CM")) {
      String type = kind.equals("CM2") ? "u2" : "u1";
      return new BinaryLayout(
          bytes + 16, order, type, false, rows, columns, (column, code) -> least + step * code);
    }
    ByteBuffer marks = BinaryLayout.read(in, 8 * columns, order);
    int[] codes = {0, 64, 192, 255};
    BinaryLayout.Expansion expansion =
        (column, code) -> {
          int piece = code <= codes[1] ? 0 : code <= codes[2] ? 1 : 2;
          float from = least + step * marks.getChar(8 * column + 2 * piece);
          float to = least + step * marks.getChar(8 * column + 2 * piece + 2);
          return from + (to - from) * (code - codes[piece]) / (codes[piece + 1] - codes[piece]);
        };
    return new BinaryLayout(bytes + 16 + 8 * columns, order, "u1", true, rows, columns, expansion);
  }

  private static InputException notMatrices() {
    return InputException.of(
        "this is not a Kaldi archive of matrices, or is cut short; write it with copy-feats");
  }
}
