// Builds the page from its data. Each recording's lanes are parsed only when it is opened.
"use strict";

const report = readData("report");
const viewer = new Viewer();

function showConfusion({ labels, counts, unit }) {
  byId("confusion").hidden = false;
  byId("confusion-hint").textContent = `Rows are the reference and columns the answer, in ${unit}. The shade is the share of the row.`;
  const totals = counts.map(row => row.reduce((a, b) => a + b, 0));
  byId("confusion-box").append(heatGrid(labels, (row, column) => {
    const count = counts[row][column];
    const share = count / (totals[row] || 1);
    return {
      text: count ? fixed(count, Number.isInteger(count) ? 0 : 1) : "",
      title: `${brief(100 * share)}% of the row`,
      share: count ? 0.1 + 0.9 * Math.sqrt(share) : 0,
      colour: row === column ? "accent" : "alert",
    };
  }));
}

function drawModel() {
  if (report.models.length) showModel(report.models[byId("model-choice").selectedIndex], report.costs);
}

function redraw() {
  viewer.draw();
  drawModel();
}

document.title = report.title + " · Earmark";
byId("title").textContent = report.title;
for (const [name, value] of Object.entries(report.facts)) {
  byId("facts").append(element("div", "", element("dt", "", name), element("dd", "", value)));
}
byId("left-out").hidden = !report.leftOut.length;
byId("left-out").querySelector("ul").append(...report.leftOut.map(text => element("li", "", text)));
if (report.confusion) showConfusion(report.confusion);

byId("model").hidden = !report.models.length;
byId("model-choice").hidden = report.models.length < 2;
byId("model-choice").append(...report.models.map(model => element("option", "", model.label)));
byId("model-choice").onchange = drawModel;

if (report.table.rows.length) {
  const opening = report.table.rows.find(row => row.view === report.opening);
  const table = new ScoreTable(report.table, row => viewer.show(row.cells[0], readData("view-" + row.view)));
  byId("previous").onclick = () => table.step(-1);
  byId("next").onclick = () => table.step(1);
  if (opening) table.choose(opening);
}
redraw();
addEventListener("resize", redraw);
matchMedia("(prefers-color-scheme: dark)").onchange = redraw;
