// The lanes of one recording. Each has a name, a height, draw(surface, span) and describe(time, y).
// A span is the stretch of time in sight: {from, to}.
"use strict";

const HEAT = ramp([[12, 14, 36], [48, 22, 94], [122, 36, 124], [200, 66, 104], [247, 140, 82], [253, 240, 184]]);
const BACKGROUND_LABELS = ["non-speech", "silence", "sil", "?", ""];
const xOf = (time, span, width) => ((time - span.from) / (span.to - span.from)) * width;

/** Visits each pixel with the range of evenly spaced columns that it covers. */
function eachPixel(width, span, duration, columns, visit) {
  const perPixel = (((span.to - span.from) / duration) * columns) / width;
  const origin = (span.from / duration) * columns;
  for (let x = 0; x < width; x++) {
    const first = Math.min(columns - 1, Math.floor(origin + x * perPixel));
    visit(x, first, clamp(Math.floor(origin + (x + 1) * perPixel), first + 1, columns));
  }
}

function waveformLane(view) {
  const peaks = new Int8Array(bytesOf(view.peaks).buffer);
  return {
    name: "Waveform",
    height: 76,
    draw({ pen, width, height }, span) {
      pen.fillStyle = theme("accent");
      eachPixel(width, span, view.duration, peaks.length / 2, (x, first, end) => {
        const covered = peaks.subarray(2 * first, 2 * end);
        const scale = (height / 2 - 3) / 127;
        const top = height / 2 - most(covered) * scale;
        pen.fillRect(x, top - 0.5, 1, height / 2 - least(covered) * scale - top + 1);
      });
    },
  };
}

function imageLane({ name, rows, levels, start, end, scale }) {
  const bytes = bytesOf(levels);
  const columns = bytes.length / rows;
  return {
    name,
    scale,
    height: 150,
    draw({ pen, width, height }, span) {
      // Only the columns in sight are painted, averaged down to the screen; the browser smooths the rest.
      const perColumn = (end - start) / columns;
      const first = clamp(Math.floor((span.from - start) / perColumn) - 1, 0, columns - 1);
      const last = clamp(Math.ceil((span.to - start) / perColumn) + 1, first + 1, columns);
      const image = new ImageData(Math.min(last - first, width), rows);
      eachPixel(image.width, { from: first, to: last }, columns, columns, (x, from, to) => {
        for (let row = 0; row < rows; row++) {
          let sum = 0;
          for (let column = from; column < to; column++) sum += bytes[column * rows + row];
          const at = 4 * ((rows - 1 - row) * image.width + x);
          image.data.set(HEAT[Math.round(sum / (to - from))], at);
          image.data[at + 3] = 255;
        }
      });
      const sheet = Object.assign(element("canvas"), { width: image.width, height: rows });
      sheet.getContext("2d").putImageData(image, 0, 0);
      const left = xOf(start + first * perColumn, span, width);
      pen.fillStyle = `rgb(${HEAT[0]})`;
      pen.fillRect(0, 0, width, height);
      pen.imageSmoothingEnabled = name === "Spectrogram";
      pen.drawImage(sheet, left, 0, xOf(start + last * perColumn, span, width) - left, height);
    },
  };
}

/** Segments as labelled boxes, or with track.rows, as a path through so many rows of states. */
function segmentLane(track, colourOf, showTime) {
  const segments = track.segments.map(([start, end, label, confidence]) =>
    ({ start, end, index: label, label: track.labels[label], confidence }));
  const segmentAt = time => segments.find(segment => segment.start <= time && time < segment.end);
  const drawBox = (pen, segment, left, right, height) => {
    const quiet = BACKGROUND_LABELS.includes(segment.label);
    const sure = segment.confidence ?? 1;
    pen.fillStyle = quiet ? theme("faint") : colourOf(segment.label);
    const length = right - left > 4 ? right - left - 1 : right - left;
    pen.globalAlpha = quiet ? 0.1 : right - left > 4 ? 0.26 : 0.6;
    pen.fillRect(left, 0, length, height);
    pen.globalAlpha = quiet ? 0.35 : 1;
    pen.fillRect(left, height - 4, length * sure, 4);
    pen.globalAlpha = 1;
    if (length < 14) return;
    const write = (text, colour, y) => {
      pen.fillStyle = theme(colour);
      if (pen.measureText(text).width < length) pen.fillText(text, left + 4, y, length - 7);
    };
    write(segment.label, quiet ? "faint" : "ink", 13);
    if (segment.confidence != null) write(fixed(sure, 2), "faint", 27);
  };
  const drawState = (pen, segment, left, right, height) => {
    const step = (height - 6) / track.rows;
    pen.fillStyle = hue(segment.index);
    pen.fillRect(left, 3 + segment.index * step, Math.max(right - left, 0.4), Math.max(step - 1, 1));
  };
  return {
    name: track.name,
    scale: track.rows ? [track.labels[0], track.labels[track.rows - 1]] : [],
    height: track.rows ? clamp(6 + 10 * track.rows, 30, 120) : segments[0].confidence == null ? 29 : 42,
    segmentAt,
    draw({ pen, width, height }, span) {
      for (const segment of segments) {
        if (segment.end <= span.from || segment.start >= span.to) continue;
        const left = Math.max(0, xOf(segment.start, span, width));
        const right = Math.min(width, xOf(segment.end, span, width));
        (track.rows ? drawState : drawBox)(pen, segment, left, right, height);
      }
    },
    describe(time) {
      const segment = segmentAt(time);
      if (!segment) return null;
      const confidence = segment.confidence == null ? "" : `\nconfidence ${fixed(segment.confidence, 3)}`;
      return `${track.rows ? "state " : ""}${segment.label}\n${showTime(segment.start)} to ${showTime(segment.end)}${confidence}`;
    },
  };
}

function curveLane({ name, values, start, end }) {
  const known = values.filter(value => value != null);
  const low = least(known);
  const high = most(known);
  const step = (end - start) / values.length;
  return {
    name,
    scale: known.length ? [high, low].map(value => String(Number(value.toPrecision(3)))) : [],
    height: 72,
    draw({ pen, width, height }, span) {
      const first = Math.max(0, Math.floor((span.from - start) / step) - 1);
      const last = Math.min(values.length, Math.ceil((span.to - start) / step) + 1);
      const stride = Math.max(1, Math.floor((last - first) / width));
      pen.beginPath();
      for (let i = first; i < last; i += stride) {
        const covered = values.slice(i, i + stride);
        const mean = covered.reduce((sum, value) => sum + (value ?? low), 0) / covered.length;
        const y = height - 5 - ((mean - low) / (high - low || 1)) * (height - 10);
        pen.lineTo(xOf(start + (i + stride / 2) * step, span, width), y);
      }
      pen.strokeStyle = theme("ink");
      pen.lineWidth = 1.1;
      pen.stroke();
    },
    describe: time => values[Math.floor((time - start) / step)]?.toString(),
  };
}

function axisLane(inSeconds) {
  return {
    name: "",
    className: "axis",
    height: 22,
    draw({ pen, width }, span) {
      const unit = inSeconds && span.to - span.from > 600 ? 60 : 1;
      const suffix = unit === 60 ? " min" : inSeconds ? " s" : "";
      pen.fillStyle = theme("faint");
      for (const tick of ticks(span.from / unit, span.to / unit, width / 80, inSeconds ? 0 : 1)) {
        const x = xOf(tick * unit, span, width);
        pen.fillRect(Math.min(x, width - 1), 0, 1, 5);
        pen.textAlign = x < 20 ? "left" : x > width - 20 ? "right" : "center";
        pen.fillText(tick + suffix, x, 14);
      }
    },
  };
}
