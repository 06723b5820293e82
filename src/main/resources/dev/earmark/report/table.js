// The sortable table of recordings. Rows enter the page as they are scrolled to.
"use strict";

class ResultTable {
  static PAGE_ROWS = 150;

  /** The cell of the confusion matrix whose recordings alone are listed: {number, name}. */
  cell = null;

  /** A row is {index, cells, flag, inFrames, confusions}. open(row) shows its lanes. */
  constructor({ columns, rows, median, meaning }, open) {
    Object.assign(this, { columns, rows, median, open });
    const values = rows.map(row => row.cells.at(-1)).filter(value => value != null);
    this.low = least(values);
    this.high = most(values);
    byId("scores").hidden = false;
    byId("table-hint").textContent = meaning + (values.length ? " The dot places the last column among all recordings." : "");
    this.headings = columns.map((column, index) =>
      element("th", isNumeric(column) ? "number" : "", button("", () => this.sort(index), column.name)));
    byId("table").tHead.append(element("tr", "", ...this.headings, ...(values.length ? [element("td", "spread")] : [])));
    byId("filter").oninput = () => this.refill();
    const box = byId("table-box");
    box.onscroll = () => box.scrollTop + 2 * box.clientHeight > box.scrollHeight && this.extend();
    // The flagged rows keep the order of their rank, and the others go back to that of the inputs.
    rows.sort((a, b) => (a.flag || b.flag ? Boolean(b.flag) - Boolean(a.flag) : a.index - b.index));
    this.refill();
  }

  sort(index) {
    const ascending = this.headings[index].getAttribute("aria-sort") !== "ascending";
    this.headings.forEach(heading => heading.removeAttribute("aria-sort"));
    this.headings[index].setAttribute("aria-sort", ascending ? "ascending" : "descending");
    const words = new Intl.Collator(undefined, { numeric: true });
    const compare = isNumeric(this.columns[index])
      ? (a, b) => (a ?? -Number.MAX_VALUE) - (b ?? -Number.MAX_VALUE)
      : (a, b) => words.compare(a, b);
    this.rows.sort((a, b) => (ascending ? 1 : -1) * compare(a.cells[index], b.cells[index]));
    this.refill();
  }

  filterByCell(cell) {
    this.cell = cell;
    byId("cell-filter").hidden = !cell;
    byId("cell-filter").textContent = cell ? cell.name + " ×" : "";
    this.refill();
    if (cell && this.listed.length) this.choose(this.listed[0]);
  }

  refill() {
    const wanted = byId("filter").value.toLowerCase();
    const matches = text => typeof text === "string" && text.toLowerCase().includes(wanted);
    this.listed = this.rows.filter(row =>
      (row.cells.some(matches) || matches(row.flag)) && (!this.cell || row.confusions.includes(this.cell.number)));
    byId("count").textContent = this.listed.length < this.rows.length ? `${fixed(this.listed.length, 0)} of ${fixed(this.rows.length, 0)}` : "";
    byId("table").tBodies[0].replaceChildren();
    byId("table-box").scrollTop = 0;
    this.extend();
  }

  extend() {
    const body = byId("table").tBodies[0];
    const shown = body.rows.length;
    body.append(...this.listed.slice(shown, shown + ResultTable.PAGE_ROWS).map(row => this.render(row)));
    rove(body, [...body.rows]);
  }

  render(row) {
    const cells = this.columns.map((column, index) => {
      const value = row.cells[index];
      const time = () => (row.inFrames ? plural(value, "frame") : clock(value));
      const text = value == null ? "" : column.isTime ? time() : isNumeric(column) ? fixed(value, column.decimals) : value;
      const cell = element("td", isNumeric(column) ? "number" : "", text);
      cell.dataset.name = column.name;
      return cell;
    });
    if (row.flag) cells[0].append(" ", element("span", "badge", row.flag));
    if (this.low <= this.high) cells.push(this.spread(row.cells.at(-1)));
    row.node = element("tr", row.flag ? "flagged" : "", ...cells);
    row.node.classList.toggle("current", row === this.current);
    row.node.onclick = () => {
      this.choose(row);
      byId("stage").focus({ preventScroll: true });
      byId("viewer").scrollIntoView({ block: "nearest" });
    };
    return row.node;
  }

  /** A dot for the value on the range of all values, with a line at their median. */
  spread(value) {
    const mark = (tag, at) => {
      const node = element(tag);
      node.style.left = clamp(this.high > this.low ? 3 + (94 * (at - this.low)) / (this.high - this.low) : 50, 0, 100) + "%";
      return node;
    };
    return element("td", "spread", value == null ? "" : element("div", "", mark("i", this.median), mark("b", value)));
  }

  choose(row) {
    this.current?.node?.classList.remove("current");
    this.current = row;
    row.node?.classList.add("current");
    this.open(row);
  }

  /** The listed rows in turn, from the one after or before the current one round to that one. */
  around(direction) {
    const rows = direction > 0 ? this.listed : [...this.listed].reverse();
    const next = rows.indexOf(this.current) + 1;
    return [...rows.slice(next), ...rows.slice(0, next)];
  }
}

const isNumeric = column => column.isTime || column.decimals != null;
