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
  for (const tick of ticks(left, right, width / 70, wholeX ? 1 : 0)) pen.fillText(tick, x(tick), height - 7);
  for (const { points, colour, dashed } of lines) {
    pen.lineWidth = dashed ? 1 : 2;
    pen.setLineDash(dashed ? [4, 3] : []);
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
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "The cost per iteration");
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

/** Each component's weighted density in one dimension, and their sum. */
function drawDensities(canvas, mixture, d) {
  // Points around each mean, so that a narrow component shows beside a wide one.
  const xs = mixture.flatMap(({ mean, deviation }) => Array.from({ length: 61 }, (_, i) => mean[d] + (i / 10 - 3) * deviation[d]));
  xs.sort((a, b) => a - b);
  const density = ({ weight, mean, deviation }, x) =>
    (weight * Math.exp(-0.5 * ((x - mean[d]) / deviation[d]) ** 2)) / (deviation[d] * Math.sqrt(2 * Math.PI));
  const sum = { colour: theme("faint"), dashed: true, points: xs.map(x => [x, mixture.reduce((all, part) => all + density(part, x), 0)]) };
  lineChart(canvas, [...mixture.map((part, k) => ({ colour: hue(k), points: xs.map(x => [x, density(part, x)]) })), sum]);
}

/** Colours a component's mean in each dimension, by its distance from the average of all components. */
function meanShader(parts) {
  const total = parts.reduce((sum, part) => sum + part.weight, 0);
  const average = value => parts.reduce((sum, part) => sum + part.weight * value(part), 0) / total;
  const centres = parts[0].mean.map((_, d) => average(part => part.mean[d]));
  const spreads = centres.map((centre, d) => Math.sqrt(average(part => (part.mean[d] - centre) ** 2 + part.deviation[d] ** 2)));
  const shade = (mean, d) => DIVERGING[Math.round(clamp(128 + (64 * (mean - centres[d])) / spreads[d], 0, 255))];
  const share = d => (100 * d) / centres.length + "%";
  return part => `linear-gradient(90deg, ${part.mean.map((mean, d) => `rgb(${shade(mean, d)}) ${share(d)} ${share(d + 1)}`)})`;
}

/** A row for each component of each state. Those of the state that is plotted have its colours. */
function componentTable(mixtures, plotted, d) {
  const shader = mixtures[0][0].mean.length > 1 && meanShader(mixtures.flat());
  const rows = mixtures.flatMap((mixture, state) => mixture.map((part, k) => {
    const swatch = element("i", "swatch");
    swatch.style.background = state === plotted ? hue(k) : "none";
    const numbers = [fixed(part.weight, 3), brief(part.mean[d]), brief(part.deviation[d])].map(text => element("td", "", text));
    const row = element("tr", state === plotted ? "current" : "", element("td", "", state), element("td", "", swatch, k), ...numbers);
    if (shader) row.appendChild(element("td", "means")).style.backgroundImage = shader(part);
    row.onclick = () => {
      byId("state-choice").selectedIndex = state;
      byId("state-choice").onchange();
    };
    return row;
  }));
  const names = ["state", "component", "weight", "mean", "deviation", ...(shader ? ["all means"] : [])];
  return element("table", "components", element("thead", "", element("tr", "", ...names.map(name => element("th", "", name)))),
    element("tbody", "", ...rows));
}

/** Fills a menu, keeps its choice if it can, and returns that. A menu of one is hidden. */
function offer(id, names) {
  const menu = byId(id);
  const chosen = clamp(menu.selectedIndex, 0, names.length - 1);
  menu.replaceChildren(...names.map(name => element("option", "", name)));
  menu.hidden = names.length < 2;
  return (menu.selectedIndex = chosen);
}

function showMixtures(mixtures, names) {
  byId("mixtures").hidden = !mixtures;
  if (!mixtures) return;
  const state = offer("state-choice", mixtures.map((_, index) => "state " + index));
  const d = offer("dimension-choice", mixtures[0][0].mean.map((_, index) => names[index] ?? "dimension " + index));
  byId("components").replaceChildren(componentTable(mixtures, state, d));
  byId("densities").setAttribute("aria-label", `The densities of state ${state} in dimension ${d}`);
  byId("mixtures").querySelector(".hint").textContent = "The curves are the chosen state's components in one dimension, times their weights; the dashed one is their sum."
    + (mixtures[0][0].mean.length > 1 ? " The strip has the means in all dimensions: red above the average, blue below." : "");
  drawDensities(byId("densities"), mixtures[state], d);
}

function showModel({ panels, costs, costMeaning, ending, converged, dimensions }) {
  byId("model").hidden = !panels.length && !costs.length;
  byId("ending").textContent = ending ?? "";
  byId("ending").classList.toggle("refusal", !converged);
  const panel = panels[offer("model-choice", panels.map(each => each.label))] ?? {};
  const chart = fillFigure("costs", costs.length && element("canvas"),
    `${costMeaning}; lower is better. It went from ${costs[0]?.toPrecision(5)} to ${costs.at(-1)?.toPrecision(5)}.`);
  fillFigure("transitions", panel.transitions && transitionGrid(panel), panel.probabilities
    ? "The chance of moving from the row's state to the column's."
    : "The score of a move from the row's label to the column's.");
  showMixtures(panel.mixtures, dimensions);
  // The figures share a row, so their widths are known only now.
  if (chart) drawCosts(chart, costs);
}
