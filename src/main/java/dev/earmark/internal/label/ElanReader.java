package dev.earmark.internal.label;

import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads the tiers of an ELAN file. An annotation has two time slots, or refers to another. */
final class ElanReader {
  private static final String ID = "ANNOTATION_ID";
  private static final String FROM = "TIME_SLOT_REF1";
  private static final String TO = "TIME_SLOT_REF2";

  /** Tiers that refer to tiers are seldom more than five deep. */
  private static final int DEEPEST = 50;

  private record Times(double start, double end) {}

  /** The seconds of each time slot that has a time. */
  private final Map<String, Double> slots = new HashMap<>();

  private final Map<String, Times> times = new HashMap<>();

  private ElanReader() {}

  static void read(String text, ParsedLabels labels) {
    Element document = parse(text);
    List<Element> tiers = all(document, "TIER");
    ElanReader reader = new ElanReader();
    reader.readSlots(document);
    // A parent may come after its children, so the passes go on while they place something.
    int placed = -1;
    for (int pass = 0; pass < DEEPEST && reader.times.size() > placed; pass++) {
      placed = reader.times.size();
      tiers.forEach(reader::placeAligned);
      tiers.forEach(reader::placeReferring);
    }
    labels.startRecording(ParsedLabels.UNNAMED);
    tiers.forEach(tier -> reader.add(tier, labels));
  }

  private static Element parse(String text) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      // A document type could name other files, for the parser to open.
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.setAttribute("jdk.xml.maxElementDepth", "20");
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      Element root =
          builder.parse(new InputSource(new StringReader(text.strip()))).getDocumentElement();
      InputException.require(
          root.getTagName().equals("ANNOTATION_DOCUMENT"),
          "this is not an ELAN file; save it again from ELAN");
      return root;
    } catch (SAXException | IOException | ParserConfigurationException e) {
      String where = e instanceof SAXParseException at ? " at line " + at.getLineNumber() : "";
      throw InputException.causedBy(
          e, "the XML is damaged or cut short%s; save it again from ELAN", where);
    }
  }

  private static List<Element> all(Element parent, String name) {
    NodeList nodes = parent.getElementsByTagName(name);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i)).toList();
  }

  /** Times count from the origin, which is where in the recording the annotator's clock starts. */
  private void readSlots(Element document) {
    List<Element> media = all(document, "MEDIA_DESCRIPTOR");
    Element sound =
        media.stream()
            .filter(each -> each.getAttribute("MIME_TYPE").startsWith("audio"))
            .findFirst()
            .orElse(media.isEmpty() ? document : media.get(0));
    double origin = sound.hasAttribute("TIME_ORIGIN") ? milliseconds(sound, "TIME_ORIGIN") : 0;
    for (Element slot : all(document, "TIME_SLOT")) {
      if (slot.hasAttribute("TIME_VALUE")) {
        slots.put(
            slot.getAttribute("TIME_SLOT_ID"), (origin + milliseconds(slot, "TIME_VALUE")) / 1000);
      }
    }
  }

  private static double milliseconds(Element element, String attribute) {
    String text = element.getAttribute(attribute);
    double value = Numbers.parse(text.strip());
    InputException.require(
        Double.isFinite(value),
        "%s is not a time; save the file again from ELAN",
        TextFiles.quote(text));
    return value;
  }

  /** Annotations that are chained by slots without a time share the time between those with one. */
  private void placeAligned(Element tier) {
    List<Element> annotations = all(tier, "ALIGNABLE_ANNOTATION");
    Map<String, Element> byStart = new HashMap<>();
    annotations.forEach(annotation -> byStart.put(annotation.getAttribute(FROM), annotation));
    for (Element first : annotations) {
      Double start = slots.get(first.getAttribute(FROM));
      if (start == null || times.containsKey(first.getAttribute(ID))) {
        continue;
      }
      List<Element> chain = new ArrayList<>();
      Double end = null;
      for (Element link = first;
          link != null && end == null;
          link = byStart.remove(link.getAttribute(TO))) {
        chain.add(link);
        end = slots.get(link.getAttribute(TO));
      }
      if (end != null) {
        share(new Times(start, end), chain);
      }
    }
  }

  private void placeReferring(Element tier) {
    Map<String, List<Element>> byParent = new HashMap<>();
    for (Element annotation : all(tier, "REF_ANNOTATION")) {
      byParent
          .computeIfAbsent(annotation.getAttribute("ANNOTATION_REF"), unused -> new ArrayList<>())
          .add(annotation);
    }
    byParent.forEach(
        (parent, children) -> {
          Times whole = times.get(parent);
          if (whole != null) {
            share(whole, children);
          }
        });
  }

  private void share(Times whole, List<Element> parts) {
    double start = whole.start;
    for (int i = 1; i <= parts.size(); i++) {
      Element part = parts.get(i - 1);
      double end = ParsedLabels.rounded(whole.start + (whole.end - whole.start) * i / parts.size());
      times.put(part.getAttribute(ID), new Times(start, end));
      if (part.hasAttribute(TO)) {
        slots.putIfAbsent(part.getAttribute(TO), end);
      }
      start = end;
    }
  }

  private void add(Element tier, ParsedLabels labels) {
    String name = tier.getAttribute("TIER_ID");
    boolean dependent = tier.hasAttribute("PARENT_REF");
    labels.startTier(
        name, dependent ? ParsedLabels.TierKind.DEPENDENT : ParsedLabels.TierKind.SPANS);
    labels.speaker = TextFiles.tidy(tier.getAttribute("PARTICIPANT"));
    for (Element value : all(tier, "ANNOTATION_VALUE")) {
      Times span = times.get(((Element) value.getParentNode()).getAttribute(ID));
      if (span == null) {
        throw InputException.of(
            "%s in the tier %s has no time; give it one in ELAN",
            TextFiles.quote(value.getTextContent()), TextFiles.quote(name));
      }
      labels.add(0, span.start, span.end, value.getTextContent());
    }
  }
}
