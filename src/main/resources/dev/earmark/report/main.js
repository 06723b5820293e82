// Builds the page from its data, and gives it its keys. A recording's lanes are parsed when it is opened.
"use strict";

const report = readData("report-data");
const results = readData("table-data");
const model = readData("model-data");
const viewer = new Viewer(report.aligned);
const table = results.rows.length ? new ResultTable(results, row => viewer.show(row, readData("lanes-" + row.index))) : null;

function showList(id, items) {
  byId(id).hidden = !items.length;
  byId(id).querySelector("ul").append(...items.map(item => element("li", "", item)));
}

function stepRecording(direction) {
  const [row] = table.around(direction);
  if (row) table.choose(row);
}

/** To the next mark in this recording, or else in the next that has one. Wrong clips have none, so they count as marks. */
function stepMark(direction) {
  const chosen = label => !table.cell || label === table.cell.name;
  const step = () => viewer.stepMark(direction, mark => chosen(mark.label));
  if (step()) return;
  const hasMark = row => readData("lanes-" + row.index)?.lanes.some(lane => lane.style === "marks" && lane.labels.some(chosen));
  const row = table.around(direction).find(each => (each.flag && !table.cell) || hasMark(each) || each.flag === "wrong");
  if (!row) return viewer.say("Nothing is marked in the listed recordings.");
  table.choose(row);
  if (!step()) viewer.play(0, Infinity);
}

/** One of the least sure stretches of all, as a button that plays it. */
function markButton({ index, start, end, label, confidence }) {
  const row = results.rows.find(each => each.index === index);
  const play = () => {
    table.choose(row);
    const distance = mark => Math.abs(mark.start - start) + Math.abs(mark.end - end);
    if (viewer.marks) viewer.showMark(viewer.marks.segments.reduce((a, b) => (distance(b) < distance(a) ? b : a)));
    byId("viewer").scrollIntoView({ block: "nearest" });
  };
  return button("link", play, element("b", "", label), ` at ${clock(start, row.inFrames)} in ${row.cells[0]}, confidence ${fixed(confidence, 2)}`);
}

/** By the id of the button that does the same. These keys work anywhere but in a field. */
const ACTIONS = {
  play: { keys: ["k"], act: () => viewer.toggle() },
  "zoom-in": { keys: ["+", "="], act: () => viewer.zoom(0.5) },
  "zoom-out": { keys: ["-"], act: () => viewer.zoom(2) },
  "zoom-all": { keys: ["0"], act: () => viewer.zoom(viewer.duration / viewer.length) },
  "previous-mark": { keys: ["p"], act: () => stepMark(-1) },
  "next-mark": { keys: ["n"], act: () => stepMark(1) },
  previous: { keys: ["["], act: () => stepRecording(-1) },
  next: { keys: ["]"], act: () => stepRecording(1) },
};

/** These work while the lanes have the focus. */
const LANE_KEYS = {
  ArrowLeft: event => (event.shiftKey ? viewer.pan(-0.25) : viewer.step(-1)),
  ArrowRight: event => (event.shiftKey ? viewer.pan(0.25) : viewer.step(1)),
  ArrowUp: () => viewer.stepLane(-1),
  ArrowDown: () => viewer.stepLane(1),
  Home: () => viewer.step(-Infinity),
  End: () => viewer.step(Infinity),
  " ": () => viewer.toggle(),
  Enter: () => viewer.toggle(),
  Escape: () => viewer.deselect(),
};

function onKey(event) {
  // Some keyboards type brackets with AltGr, which counts as Ctrl and Alt.
  if ((!isPlain(event) && !event.getModifierState("AltGraph")) || event.target.matches("input, select")) return;
  const action = Object.values(ACTIONS).find(({ keys }) => keys.includes(event.key.toLowerCase()))?.act;
  const act = action ?? (event.target === byId("stage") && LANE_KEYS[event.key]);
  if (!act) return;
  event.preventDefault();
  act(event);
  if (action) byId("viewer").scrollIntoView({ block: "nearest" });
}

function drawModel() {
  if (model) showModel(model);
}

function redraw() {
  viewer.draw();
  drawModel();
}

document.title = report.title + " · Earmark";
byId("title").textContent = report.title;
for (const [name, value] of Object.entries(report.facts)) {
  const text = typeof value === "number" ? fixed(value, 0) : value.seconds ? clock(value.seconds, false, value.seconds < 60 ? 1 : 0) : value;
  byId("facts").append(element("div", "", element("dt", "", name), element("dd", "", text)));
}
if (report.background) QUIET_LABELS.add(report.background);
showList("failed", results.failures);
showList("left-out", report.leftOut);
showList("marks", report.marks.map(markButton));
for (const menu of byId("model").querySelectorAll("select")) menu.onchange = drawModel;
if (table) {
  if (results.confusion) showConfusion(results.confusion, cell => table.filterByCell(cell));
  for (const [id, { act }] of Object.entries(ACTIONS)) byId(id).onclick = act;
  addEventListener("keydown", onKey);
  // With nothing flagged, the longest recording that is drawn shows the lanes at their best.
  const drawn = results.rows.filter(row => report.drawn.includes(row.index));
  table.choose(results.rows[0].flag || !drawn.length ? results.rows[0] : drawn.reduce((a, b) => (b.cells[1] > a.cells[1] ? b : a)));
}
drawModel();
addEventListener("resize", redraw);
matchMedia("(prefers-color-scheme: dark)").onchange = redraw;
