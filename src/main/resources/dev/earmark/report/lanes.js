// The lanes that picture a recording. Each has a name, a height, draw(surface, span), and perhaps a
// scale, a note that it is a summary, and describe(time). A span is the time in sight: {from, to}.
"use strict";

const HEAT = ramp([[12, 14, 36], [48, 22, 94], [122, 36, 124], [200, 66, 104], [247, 140, 82], [253, 240, 184]]);
const LEVELS = new Map([..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"]
  .map((digit, level) => [digit.charCodeAt(0), Math.round((level * 255) / 63)]));
const PITCH = { low: 50, high: 600, ticks: [100, 200, 400], colour: "#5eeaff" };

const xOf = (time, span, width) => ((time - span.from) / (span.to - span.from)) * width;

/** The length of a summary's columns. */
const stepText = (step, inFrames) => (inFrames ? plural(Number(brief(step)), "frame") : brief(1000 * step) + " ms");

/** The columns of a {start, step} grid that are in sight, and one more at each side. */
function inSight({ start, step }, columns, span) {
  const first = clamp(Math.floor((span.from - start) / step) - 1, 0, columns - 1);
  return [first, clamp(Math.ceil((span.to - start) / step) + 1, first + 1, columns)];
}

/** Visits each pixel with the range of evenly spaced columns that it covers. */
function eachPixel(width, span, duration, columns, visit) {
  const perPixel = (((span.to - span.from) / duration) * columns) / width;
  const origin = (span.from / duration) * columns;
  for (let x = 0; x < width; x++) {
    const first = Math.min(columns - 1, Math.floor(origin + x * perPixel));
    visit(x, first, clamp(Math.floor(origin + (x + 1) * perPixel), first + 1, columns));
  }
}

function waveformLane(base64, duration) {
  const peaks = new Int8Array(bytesOf(base64).buffer);
  const step = duration / (peaks.length / 2);
  return {
    name: "Waveform",
    note: step > 0.005 ? "peaks of each " + stepText(step) : "",
    height: 76,
    draw({ pen, width, height }, span) {
      pen.fillStyle = theme("accent");
      eachPixel(width, span, duration, peaks.length / 2, (x, first, end) => {
        const covered = peaks.subarray(2 * first, 2 * end);
        const scale = (height / 2 - 3) / 127;
        const top = height / 2 - most(covered) * scale;
        pen.fillRect(x, top - 0.5, 1, height / 2 - least(covered) * scale - top + 1);
      });
    },
  };
}

function imageLane(grid, pitch, inFrames) {
  const { name, rows, start, step, scale } = grid;
  const levels = new TextEncoder().encode(grid.levels).map(digit => LEVELS.get(digit));
  const columns = levels.length / rows;
  return {
    name: pitch ? name + " and pitch" : name,
    note: grid.averaged ? "means of each " + stepText(step, inFrames) : "",
    scale,
    height: 150,
    draw(sheet, span) {
      // Only the columns in sight are painted, averaged down to the screen; the browser smooths the rest.
      const { pen, width, height } = sheet;
      const [first, last] = inSight(grid, columns, span);
      const image = new ImageData(Math.min(last - first, width), rows);
      eachPixel(image.width, { from: first, to: last }, columns, columns, (x, from, to) => {
        for (let row = 0; row < rows; row++) {
          let sum = 0;
          for (let column = from; column < to; column++) sum += levels[column * rows + row];
          const at = 4 * ((rows - 1 - row) * image.width + x);
          image.data.set(HEAT[Math.round(sum / (to - from))], at);
          image.data[at + 3] = 255;
        }
      });
      const picture = Object.assign(element("canvas"), { width: image.width, height: rows });
      picture.getContext("2d").putImageData(image, 0, 0);
      const left = xOf(start + first * step, span, width);
      pen.fillStyle = `rgb(${HEAT[0]})`;
      pen.fillRect(0, 0, width, height);
      pen.imageSmoothingEnabled = !inFrames && !grid.averaged;
      pen.drawImage(picture, left, 0, xOf(start + last * step, span, width) - left, height);
      if (pitch) drawPitch(sheet, span, pitch);
    },
    describe(time) {
      const hertz = pitch?.values[Math.floor((time - pitch.start) / pitch.step)];
      return hertz ? `pitch ${hertz} Hz` : null;
    },
  };
}

/** A dot for each voiced frame, on a logarithmic scale of its own at the right. */
function drawPitch({ pen, width, height }, span, pitch) {
  const y = hertz => height * (1 - Math.log(hertz / PITCH.low) / Math.log(PITCH.high / PITCH.low));
  const [first, last] = inSight(pitch, pitch.values.length, span);
  const size = last - first > width ? 1.5 : 3;
  for (const [colour, side] of [[`rgb(${HEAT[0]})`, size + 2], [PITCH.colour, size]]) {
    pen.fillStyle = colour;
    for (let i = first; i < last; i++) {
      const x = xOf(pitch.start + (i + 0.5) * pitch.step, span, width);
      if (pitch.values[i]) pen.fillRect(x - side / 2, y(pitch.values[i]) - side / 2, side, side);
    }
  }
  pen.textAlign = "right";
  for (const hertz of PITCH.ticks) {
    pen.fillStyle = `rgb(${HEAT[0]})`;
    pen.fillRect(width - 46, y(hertz) - 7, 46, 14);
    pen.fillStyle = PITCH.colour;
    pen.fillText(hertz + " Hz", width - 3, y(hertz));
  }
}

function curveLane(curve, inFrames) {
  const { values, start, step } = curve;
  const known = values.filter(value => value != null);
  const [low, high] = [least(known), most(known)];
  return {
    name: "Log-likelihood per frame",
    note: curve.averaged ? "means of each " + stepText(step, inFrames) : "",
    scale: known.length ? [high, low].map(value => String(Number(value.toPrecision(3)))) : [],
    height: 72,
    draw({ pen, width, height }, span) {
      // Where several values share a pixel, the line passes through their extremes.
      const [first, last] = inSight(curve, values.length, span);
      const stride = Math.max(1, Math.floor((last - first) / width));
      const y = value => height - 5 - ((value - low) / (high - low || 1)) * (height - 10);
      pen.beginPath();
      for (let i = first; i < last; i += stride) {
        const covered = values.slice(i, i + stride).map(value => value ?? low);
        const x = xOf(start + (i + stride / 2) * step, span, width);
        pen.lineTo(x, y(most(covered)));
        pen.lineTo(x, y(least(covered)));
      }
      pen.strokeStyle = theme("ink");
      pen.lineWidth = 1;
      pen.stroke();
    },
    describe: time => values[Math.floor((time - start) / step)]?.toString(),
  };
}

/** Round times: tenths and the like, or parts of a minute or an hour that a clock has. */
function clockTicks(span, count) {
  const rough = (span.to - span.from) / count;
  const step = rough > 10 && [15, 30, 60, 120, 300, 600, 900, 1800, 3600].find(length => length >= rough);
  const unit = step || (rough > 10 ? 3600 : 1);
  return ticks(span.from / unit, span.to / unit, count, unit > 1 ? 1 : 0.001).map(tick => tick * unit);
}

function axisLane(inFrames) {
  return {
    name: inFrames ? "Frame" : "Time",
    className: "axis",
    height: 22,
    draw({ pen, width }, span) {
      const times = inFrames ? ticks(span.from, span.to, width / 80, 1) : clockTicks(span, width / 80);
      const decimals = [0, 1, 2].find(digits => times.every(time => Number(time.toFixed(digits)) === time)) ?? 3;
      pen.fillStyle = theme("faint");
      for (const time of times) {
        const x = xOf(time, span, width);
        pen.fillRect(Math.min(x, width - 1), 0, 1, 5);
        pen.textAlign = x < 24 ? "left" : x > width - 24 ? "right" : "center";
        pen.fillText(inFrames ? fixed(time, 0) : clock(time, false, decimals), x, 14);
      }
    },
  };
}
