// The model's panels: cost per iteration, transitions and mixtures.
"use strict";

const DIVERGING = ramp([[38, 102, 160], [140, 186, 214], [246, 244, 238], [236, 160, 116], [184, 56, 48]]);

/** Draws lines of [x, y] points with both axes. */
function lineChart(canvas, lines, wholeX) {
  const { pen, width, height } = surface(canvas, 226);
  const [xs, ys] = [0, 1].map(axis => lines.flatMap(line => line.points.map(point => point[axis])));
  const [left, right, low, high] = [least(xs), most(xs), least(ys), most(ys)];
  const margin = (high - low) * 0.05 || 0.5;
  const yTicks = ticks(low - margin, high + margin, 6);
  const gutter = 10 + most(yTicks.map(tick => pen.measureText(tick).width));
  const x = value => gutter + 6 + ((value - left) / (right - left || 1)) * (width - gutter - 20);
  const y = value => (height - 22) * (1 - (value - low + margin) / (high - low + 2 * margin)) + 2;
  pen.textAlign = "right";
  for (const tick of yTicks) {
    pen.fillStyle = theme("rule");
    pen.fillRect(gutter, Math.round(y(tick)), width, 1);
    pen.fillStyle = theme("faint");
    pen.fillText(tick, gutter - 6, Math.max(6, y(tick)));
  }
  pen.textAlign = "center";
  for (const tick of ticks(left, right, width / 50, wholeX ? 1 : 0)) pen.fillText(tick, x(tick), height - 7);
  pen.lineWidth = 2;
  for (const { points, colour } of lines) {
    pen.strokeStyle = pen.fillStyle = colour;
    pen.beginPath();
    for (const point of points) pen.lineTo(x(point[0]), y(point[1]));
    pen.stroke();
    for (const point of points.length <= 40 ? points : []) {
      pen.beginPath();
      pen.arc(x(point[0]), y(point[1]), 2.6, 0, 2 * Math.PI);
      pen.fill();
    }
  }
  return pixel => left + ((pixel - gutter - 6) / (width - gutter - 20)) * (right - left);
}

/** Fills a figure with a node and its hint, or hides it if there is no node. */
function fillFigure(id, node, hint) {
  const figure = byId(id);
  figure.hidden = !node;
  figure.querySelector("div").replaceChildren(node || "");
  figure.querySelector(".hint").textContent = hint;
  return node;
}

function drawCosts(canvas, costs) {
  const points = costs.map((cost, iteration) => [iteration, cost]).filter(point => point[1] != null);
  const iterationAt = lineChart(canvas, [{ points, colour: theme("accent") }], true);
  explain(canvas, x => {
    const iteration = clamp(Math.round(iterationAt(x)), 0, costs.length - 1);
    return `iteration ${iteration}: ${costs[iteration]}`;
  });
}

function transitionGrid({ states, transitions, probabilities }) {
  const largest = most(transitions.flat().map(Math.abs)) || 1;
  return heatGrid(states, (from, to) => {
    const value = transitions[from][to];
    if (value == null || (probabilities && value === 0)) return { text: "", title: "forbidden", share: 0 };
    const rounded = probabilities ? fixed(value, 2).replace(/^0/, "") : fixed(value, 1);
    return {
      text: states.length > 16 && (!probabilities || value < 0.005) ? "" : rounded,
      title: brief(value),
      share: Math.sqrt(Math.abs(value) / (probabilities ? 1 : largest)),
      colour: value < 0 ? "alert" : "accent",
    };
  });
}

/** In one dimension: each state's density, on a log scale so that narrow and wide ones both show. */
function drawDensities(canvas, mixtures) {
  const parts = mixtures.flat();
  const left = least(parts.map(part => part.mean[0] - 3 * part.deviation[0]));
  const right = most(parts.map(part => part.mean[0] + 3 * part.deviation[0]));
  const grid = Array.from({ length: 300 }, (_, i) => left + ((right - left) * i) / 299);
  const xs = [...grid, ...parts.map(part => part.mean[0])].sort((a, b) => a - b);
  const density = (mixture, x) => mixture.reduce((sum, { weight, mean: [mean], deviation: [deviation] }) =>
    sum + (weight * Math.exp(-0.5 * ((x - mean) / deviation) ** 2)) / (deviation * Math.sqrt(2 * Math.PI)), 0);
  const floor = 0.001 / (right - left);
  lineChart(canvas, mixtures.map((mixture, state) =>
    ({ colour: hue(state), points: xs.map(x => [x, Math.log10(Math.max(floor, density(mixture, x)))]) })));
}

/** A row a component: its weight as a bar, and its mean as colours on each dimension's own scale. */
function drawMeans(canvas, mixtures) {
  const parts = mixtures.flatMap((mixture, state) => mixture.map((part, index) => ({ ...part, state, index })));
  const total = parts.reduce((sum, part) => sum + part.weight, 0);
  const average = value => parts.reduce((sum, part) => sum + part.weight * value(part), 0) / total;
  const centres = parts[0].mean.map((_, d) => average(part => part.mean[d]));
  const spreads = centres.map((centre, d) => Math.sqrt(average(part => (part.mean[d] - centre) ** 2 + part.deviation[d] ** 2)));
  const step = clamp(Math.floor(200 / parts.length), 4, 28);
  const top = part => (part.state * mixtures[0].length + part.index) * step + part.state * 6;
  const { pen, width } = surface(canvas, top(parts.at(-1)) + step);
  const [barLeft, cellsLeft] = [22, 78];
  const cell = (width - cellsLeft) / centres.length;
  for (const part of parts) {
    pen.fillStyle = theme("faint");
    if (part.index === 0) pen.fillText(part.state, 2, top(part) + (step * mixtures[0].length) / 2);
    pen.fillStyle = hue(part.state);
    pen.fillRect(barLeft, top(part) + 1, Math.max(1, 50 * part.weight), step - 2);
    part.mean.forEach((mean, d) => {
      pen.fillStyle = `rgb(${DIVERGING[Math.round(clamp(128 + (64 * (mean - centres[d])) / spreads[d], 0, 255))]})`;
      pen.fillRect(cellsLeft + d * cell, top(part), cell + 0.5, step);
    });
  }
  explain(canvas, (x, y) => {
    const part = parts.findLast(candidate => top(candidate) <= y) ?? parts[0];
    const d = Math.floor((x - cellsLeft) / cell);
    const detail = d in part.mean ? `\ndimension ${d}: ${brief(part.mean[d])} ± ${brief(part.deviation[d])}` : "";
    return `state ${part.state}, component ${part.index}, weight ${brief(part.weight)}${detail}`;
  });
}

function showModel(model, training) {
  const costs = fillFigure("costs", training.values.length && element("canvas"), training.hint);
  fillFigure("transitions", model.transitions && transitionGrid(model), model.probabilities
    ? "The chance of moving from the row's state to the column's."
    : "The score of a move from the row's label to the column's.");
  const flat = model.mixtures?.[0][0].mean.length === 1;
  const mixtures = fillFigure("mixtures", model.mixtures && element("canvas"), flat
    ? "Each state's density (log10), in the colour of its state."
    : "A row for each component, by state: its weight, then its mean in each dimension (red above the average, blue below).");
  // The figures share a row, so their widths are known only now.
  if (costs) drawCosts(costs, training.values);
  if (mixtures) (flat ? drawDensities : drawMeans)(mixtures, model.mixtures);
}
