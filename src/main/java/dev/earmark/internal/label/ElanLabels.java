package dev.earmark.internal.label;

import dev.earmark.io.Source;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** ELAN's annotation format, written as version 3.0 with a link to the recording. */
@SuppressWarnings("InlineFormatString") // The templates show the shape of the file.
public final class ElanLabels extends WritableSyntax {
  private static final String START =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<ANNOTATION_DOCUMENT AUTHOR=\"Earmark\" ";

  private static final String DOCUMENT =
      """
      DATE="%s" FORMAT="3.0" VERSION="3.0"
        xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
        xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">
        <HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">
      %s    <PROPERTY NAME="lastUsedAnnotationId">%d</PROPERTY>
        </HEADER>
        <TIME_ORDER>
      %s  </TIME_ORDER>
      %s  <LINGUISTIC_TYPE GRAPHIC_REFERENCES="false" LINGUISTIC_TYPE_ID="default-lt" TIME_ALIGNABLE="true"/>
      </ANNOTATION_DOCUMENT>
      """;

  private static final String ANNOTATION =
      """
          <ANNOTATION>
            <ALIGNABLE_ANNOTATION ANNOTATION_ID="a%d" TIME_SLOT_REF1="ts%d" TIME_SLOT_REF2="ts%d">
              <ANNOTATION_VALUE>%s</ANNOTATION_VALUE>
            </ALIGNABLE_ANNOTATION>
          </ANNOTATION>
      """;

  private record TimeSlot(int id, long milliseconds) {}

  @Override
  boolean recognises(LabelText file) {
    return file.head().contains("<ANNOTATION_DOCUMENT");
  }

  @Override
  void read(LabelText file, ParsedLabels labels) {
    ElanReader.read(file.text(), labels);
  }

  /** ELAN keeps the author when it saves a corrected file, but adds a URN. */
  @Override
  boolean isOutput(String start) {
    return start.startsWith(START)
        && start.contains("\n  <HEADER")
        && !start.contains("NAME=\"URN\"");
  }

  @Override
  boolean waitsForTheEnd() {
    return true;
  }

  @Override
  String closing(Whole whole) {
    List<TimeSlot> slots = new ArrayList<>();
    StringBuilder tiers = new StringBuilder();
    (whole.tiers().isEmpty() ? Map.of("", List.<Segment>of()) : whole.tiers())
        .forEach((name, segments) -> tiers.append(tier(name, segments, slots)));
    slots.sort(Comparator.comparingLong(TimeSlot::milliseconds));
    StringBuilder order = new StringBuilder();
    for (TimeSlot slot : slots) {
      order.append("    <TIME_SLOT TIME_SLOT_ID=\"ts").append(slot.id);
      order.append("\" TIME_VALUE=\"").append(slot.milliseconds).append("\"/>\n");
    }
    // The date is the recording's, so that the same run gives the same file.
    Path media = whole.recording().file();
    Instant date = Instant.ofEpochSecond(media == null ? 0 : media.toFile().lastModified() / 1000);
    String link = media == null ? "" : link(media.toAbsolutePath().normalize(), whole.output());
    return START + String.format(Locale.ROOT, DOCUMENT, date, link, slots.size() / 2, order, tiers);
  }

  /** The annotations of a tier may not overlap, nor be empty once they are rounded. */
  private static String tier(String name, List<Segment> segments, List<TimeSlot> slots) {
    String speaker = TierNames.speakerOf(name);
    StringBuilder tier = new StringBuilder("  <TIER LINGUISTIC_TYPE_REF=\"default-lt\"");
    tier.append(speaker.isEmpty() ? "" : " PARTICIPANT=\"" + escape(speaker) + '"');
    tier.append(" TIER_ID=\"")
        .append(escape(name.isEmpty() ? TextGridLabels.PLAIN_TIER : name))
        .append("\">\n");
    Annotation all = Annotation.of(segments).withBackground("");
    for (Segment segment : all.cover(all.end(), Listener.SILENT)) {
      long start = Math.round(1000 * segment.start());
      long end = Math.round(1000 * segment.end());
      if (end > start && !segment.label().isEmpty()) {
        int id = slots.size() + 1;
        slots.addAll(List.of(new TimeSlot(id, start), new TimeSlot(id + 1, end)));
        tier.append(
            String.format(
                Locale.ROOT, ANNOTATION, id / 2 + 1, id, id + 1, escape(segment.label())));
      }
    }
    return tier.append("  </TIER>\n").toString();
  }

  /** ELAN writes paths as they are, with no percent signs for spaces. */
  private static String link(Path media, @Nullable Path output) {
    Path folder = output == null ? null : output.toAbsolutePath().normalize().getParent();
    String relative = "";
    if (folder != null && Objects.equals(folder.getRoot(), media.getRoot())) {
      String path = folder.relativize(media).toString().replace(File.separatorChar, '/');
      relative =
          " RELATIVE_MEDIA_URL=\"" + escape(path.startsWith("../") ? path : "./" + path) + '"';
    }
    String type =
        switch (Source.of(media).extension()) {
          case "wav", "wave" -> "audio/x-wav";
          case "mp4", "m4v" -> "video/mp4";
          case "mov" -> "video/quicktime";
          case "mpg", "mpeg" -> "video/mpeg";
          case "mkv", "webm", "avi" -> "video/*";
          default -> "audio/*";
        };
    String url = escape("file://" + media.toUri().getPath());
    return "    <MEDIA_DESCRIPTOR MEDIA_URL=\""
        + url
        + "\" MIME_TYPE=\""
        + type
        + '"'
        + relative
        + "/>\n";
  }

  /** XML has no way to write most control characters. */
  private static String escape(String text) {
    return WebVttLabels.escape(text)
        .replace("\"", "&quot;")
        .replaceAll("[\\p{Cntrl}&&[^\t\n]]", " ");
  }
}
