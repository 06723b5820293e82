// Lanes of segments: tags, words and phones, state paths, and marks.
"use strict";

const QUIET_LABELS = new Set(["non-speech", "silence", "sil", "h#", "pau", "?", ""]);
const DOUBT = 0.5;

/** A label has one colour in all lanes and recordings. */
const labelColours = new Map();

function colourOf(label) {
  if (!labelColours.has(label)) labelColours.set(label, hue(labelColours.size));
  return labelColours.get(label);
}

class SegmentLane {
  /** With showsDoubt, a segment of low confidence is drawn as an alert. */
  constructor({ name, style, labels, ticks, segments: packed, texts, cell }, inFrames, showsDoubt) {
    Object.assign(this, { name, style, labels, inFrames, isSummary: Boolean(cell), segments: [] });
    for (let i = 0, end = 0; i < packed.length; i += 4) {
      const start = end + packed[i];
      end = start + packed[i + 1];
      const label = labels[packed[i + 2]];
      const confidence = packed[i + 3] < 0 ? null : packed[i + 3] / 1000;
      // A state such as yes/3 has the colour of its word.
      const kind = name === "HMM states" ? label.replace(/\/\d+$/, "") : label;
      const quiet = style !== "marks" && QUIET_LABELS.has(kind);
      const doubted = showsDoubt && style !== "marks" && !quiet && confidence != null && confidence < DOUBT;
      const text = texts?.[i / 4] ?? label;
      this.segments.push({ start: start / ticks, end: end / ticks, row: packed[i + 2], label, kind, text, confidence, quiet, doubted });
    }
    this.note = cell ? "summary: the commonest in each " + stepText(cell, inFrames) : "";
    this.scale = style === "path" ? [labels[0], labels.at(-1)] : [];
    const twoLines = style === "tags" && this.segments[0].confidence != null;
    this.height = style === "path" ? clamp(6 + 10 * labels.length, 30, 120) : twoLines ? 42 : 29;
  }

  /** The segment at a time, or else the nearest within some slack, so that thin ones can be hit. */
  segmentAt(time, slack = 0) {
    const within = margin => segment => segment.start - margin <= time && time < segment.end + margin;
    return this.segments.findLast(within(0)) ?? this.segments.find(within(slack));
  }

  /** The words as they were written. One such as 1999 is several segments, of which the first has its text. */
  tokens() {
    const tokens = [];
    for (const word of this.segments.filter(segment => !segment.quiet)) {
      if (word.text || !tokens.length) tokens.push({ text: word.text, word });
      else if (word.doubted && !tokens.at(-1).word.doubted) tokens.at(-1).word = word;
    }
    return tokens;
  }

  draw({ pen, width, height }, span, selected) {
    const colours = Object.fromEntries(["ink", "faint", "accent", "alert"].map(name => [name, theme(name)]));
    this.textEnd = 0;
    for (const segment of this.segments) {
      if (segment.end <= span.from || segment.start >= span.to) continue;
      const left = Math.max(0, xOf(segment.start, span, width));
      const length = Math.min(width, xOf(segment.end, span, width)) - left;
      if (this.style === "path") this.drawState(pen, segment, left, length, height);
      else this.drawBox(pen, segment, left, this.style === "marks" ? Math.max(3, length) : length, height, colours);
    }
    if (selected) {
      const left = xOf(selected.start, span, width);
      pen.strokeStyle = colours.ink;
      pen.lineWidth = 2;
      pen.strokeRect(left, 1, Math.max(1, xOf(selected.end, span, width) - left), height - 2);
    }
  }

  /** A state that is briefer than a pixel is drawn as faintly, so that the shades are its share. */
  drawState(pen, segment, left, length, height) {
    const step = (height - 6) / this.labels.length;
    pen.fillStyle = hue(segment.row);
    pen.globalAlpha = Math.min(1, length);
    pen.fillRect(length < 1 ? Math.floor(left) : left, 3 + segment.row * step, Math.max(1, length), Math.max(step - 1, 1));
    pen.globalAlpha = 1;
  }

  drawBox(pen, segment, left, length, height, colours) {
    const alert = segment.doubted || this.style === "marks";
    const boxed = length > 4 ? length - 1 : length;
    pen.fillStyle = alert ? colours.alert : segment.quiet ? colours.faint : this.style === "tier" ? colours.accent : colourOf(segment.kind);
    pen.globalAlpha = segment.quiet ? 0.1 : length > 4 ? 0.26 : alert ? 1 : 0.6;
    pen.fillRect(left, 0, boxed, height);
    pen.globalAlpha = segment.quiet ? 0.35 : 1;
    pen.fillRect(left, height - 4, boxed * (this.style === "marks" ? 1 : segment.confidence ?? 1), 4);
    pen.globalAlpha = 1;
    if (boxed < 8) return;
    pen.fillStyle = colours.ink;
    const lines = [segment.label + (segment.doubted ? "?" : ""), ...(height > 40 ? [fixed(segment.confidence ?? 1, 2)] : [])];
    // Marks may overlap, so a text starts after the one before.
    const from = Math.max(left + 2, this.textEnd);
    const room = left + boxed - 2 - from;
    for (const [line, text] of lines.entries()) {
      const { width } = pen.measureText(text);
      if (width > 1.3 * room) return;
      pen.fillText(text, from, 13 + 14 * line, room);
      if (this.style === "marks") this.textEnd = from + Math.min(width + 10, room);
    }
  }

  /** A segment in words, a part to a line. */
  about(segment) {
    const label = (this.isSummary ? "mostly " : "") + (this.style === "path" ? "state " : "") + segment.label;
    const confidence = segment.confidence == null ? [] : [`confidence ${fixed(segment.confidence, 3)}`];
    const times = `${clock(segment.start, this.inFrames)} to ${clock(segment.end, this.inFrames)}`;
    return [label + (segment.doubted ? " (doubted)" : ""), times, ...confidence];
  }

  describe(time) {
    const segment = this.segmentAt(time);
    return segment && this.about(segment).join("\n");
  }
}
