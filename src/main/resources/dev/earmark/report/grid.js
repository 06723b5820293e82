// Square tables of numbers: the confusion matrix, and a model's transitions.
"use strict";

/** The deepest shade, on which the page's ink can still be read in both themes. */
const DEEPEST_SHADE = 45;

/** cell(row, column) gives {text, title, share, colour}. */
function heatGrid(labels, cell) {
  const heading = scope => label => Object.assign(element("th", "", label), { title: label, scope });
  const body = element("tbody");
  labels.forEach((label, row) => {
    const cells = labels.map((other, column) => {
      const { text, title, share, colour = "accent" } = cell(row, column);
      const node = element("td", "", text);
      node.title = `${label} → ${other}: ${title}`;
      node.style.background = `color-mix(in srgb, var(--${colour}) ${DEEPEST_SHADE * share}%, var(--well))`;
      return node;
    });
    body.append(element("tr", "", heading("row")(label), ...cells));
  });
  const head = element("thead", "", element("tr", "", element("td"), ...labels.map(heading("col"))));
  return element("table", labels.length > 16 ? "grid dense" : "grid", head, body);
}

/** Choosing a cell calls choose({number, name}), and choosing it again calls choose(null). */
function showConfusion({ labels, counts, unit }, choose) {
  byId("confusion").hidden = false;
  byId("confusion-hint").textContent =
    `Rows are the reference and columns the answer, in ${unit}. The shade is the share of the row. Choose a cell to list its recordings.`;
  const totals = counts.map(row => row.reduce((a, b) => a + b, 0));
  const grid = heatGrid(labels, (row, column) => {
    const count = counts[row][column];
    const share = count / (totals[row] || 1);
    return {
      text: count ? fixed(count, Number.isInteger(count) ? 0 : count < 1 ? 2 : 1) : "",
      title: `${brief(100 * share)}% of the row`,
      share: count ? 0.2 + 0.8 * Math.sqrt(share) : 0,
      colour: row === column ? "accent" : "alert",
    };
  });
  const cells = [...grid.querySelectorAll("tbody td")];
  const select = chosen => {
    grid.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    chosen?.setAttribute("aria-selected", true);
    const number = cells.indexOf(chosen);
    choose(chosen && { number, name: `${labels[Math.floor(number / labels.length)]} → ${labels[number % labels.length]}` });
  };
  for (const cell of cells) cell.onclick = () => select(cell.hasAttribute("aria-selected") ? null : cell);
  byId("cell-filter").onclick = () => {
    select(null);
    byId("filter").focus();
  };
  grid.setAttribute("role", "grid");
  rove(grid, cells, labels.length);
  byId("confusion-box").append(grid);
}
