package dev.earmark.internal.task;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.earmark.internal.io.OutputKind;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.io.Source;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;

/**
 * The formats of a figure. Each names Earmark near its start, so that no other picture is replaced.
 */
public enum FigureFormat {
  PNG,
  SVG;

  private static final int PNG_HEADER_BYTES = 33;
  private static final String PNG_SIGNATURE = "tEXtSoftware\0Earmark";
  private static final String SVG_SIGNATURE = "\n<!-- Made by Earmark -->";

  /** The colour of a figure's text. */
  public static final int INK = 0x1c2430;

  private static final OutputKind SIGNED =
      OutputKind.starting("", "\\x89PNG.{33}" + PNG_SIGNATURE + "|<\\?xml[^>]*>" + SVG_SIGNATURE);

  /** Version 0.1.0 signed no figure, so those are known by how its PNG and SVG writers begin. */
  private static final OutputKind UNSIGNED =
      OutputKind.starting(
          "",
          "\\x89PNG.{8}IHDR.{8}\\x08\\x02.{7}\\x00\\x00..IDATx\\^"
              + "|<\\?xml[^>]*>\\s*<!DOCTYPE svg[^>]*>\\s*<svg xmlns:xlink=\"[^\"]*\" height=");

  /** A figure of ours: one with the name, or from the same writers and in our ink. */
  public static final OutputKind KIND =
      new OutputKind(
          "a figure",
          file -> SIGNED.isOwn().test(file) || (UNSIGNED.isOwn().test(file) && hasInk(file)));

  /** The format that a file's extension names. */
  public static FigureFormat of(Path file) {
    String extension = Source.of(file).extension();
    return Suggestions.choose(file + ": the extension", extension, FigureFormat.class);
  }

  /** Writes an image of this format with Earmark's name in it. */
  public void writeSigned(byte[] image, OutputStream out) throws IOException {
    int at = this == PNG ? PNG_HEADER_BYTES : new String(image, ISO_8859_1).indexOf("?>") + 2;
    out.write(image, 0, at);
    out.write(this == PNG ? pngChunk(PNG_SIGNATURE) : SVG_SIGNATURE.getBytes(ISO_8859_1));
    out.write(image, at, image.length - at);
  }

  /** A chunk is the length of its data, a type of four letters, the data, and a checksum. */
  private static byte[] pngChunk(String typeAndData) {
    byte[] chunk = typeAndData.getBytes(ISO_8859_1);
    CRC32 check = new CRC32();
    check.update(chunk);
    ByteBuffer framed = ByteBuffer.allocate(chunk.length + 2 * Integer.BYTES);
    return framed.putInt(chunk.length - 4).put(chunk).putInt((int) check.getValue()).array();
  }

  private static boolean hasInk(Path file) {
    try {
      BufferedImage image = ImageIO.read(file.toFile());
      if (image == null) {
        return Files.readString(file)
            .contains("fill:rgb(%d,%d,%d)".formatted(INK >> 16, INK >> 8 & 0xff, INK & 0xff));
      }
      int[] pixels =
          image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
      return pixels[0] == 0xffffffff
          && Arrays.stream(pixels).anyMatch(pixel -> (pixel & 0xffffff) == INK);
    } catch (IOException unreadable) {
      return false;
    }
  }
}
