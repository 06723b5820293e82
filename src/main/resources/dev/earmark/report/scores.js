// The sortable table of recordings. Rows enter the page as they are scrolled to.
"use strict";

class ScoreTable {
  static PAGE_ROWS = 150;

  /** A row is {cells, flag, view}; columns[measure] is the one in which outliers were sought. */
  constructor({ columns, rows, measure, median, hint }, open) {
    Object.assign(this, { columns, rows, measure, median, open });
    const values = rows.map(row => row.cells[measure]).filter(value => value != null);
    this.low = least(values);
    this.high = most(values);
    byId("scores").hidden = false;
    byId("table-hint").textContent = hint;
    this.headings = columns.map((column, index) => {
      const button = element("button", "", column.name);
      button.onclick = () => this.sort(index);
      return element("th", column.decimals == null ? "" : "number", button);
    });
    const spread = measure == null ? [] : [element("th")];
    byId("table").tHead.append(element("tr", "", ...this.headings, ...spread));
    byId("filter").oninput = () => this.refill();
    const box = byId("table-box");
    box.onscroll = () => box.scrollTop + 2 * box.clientHeight > box.scrollHeight && this.extend();
    rows.sort((a, b) => Boolean(b.flag) - Boolean(a.flag));
    this.refill();
  }

  sort(index) {
    const ascending = this.headings[index].getAttribute("aria-sort") !== "ascending";
    this.headings.forEach(heading => heading.removeAttribute("aria-sort"));
    this.headings[index].setAttribute("aria-sort", ascending ? "ascending" : "descending");
    const words = new Intl.Collator(undefined, { numeric: true });
    const compare = this.columns[index].decimals == null
      ? (a, b) => words.compare(a ?? "", b ?? "")
      : (a, b) => (a ?? -Number.MAX_VALUE) - (b ?? -Number.MAX_VALUE);
    this.rows.sort((a, b) => (ascending ? 1 : -1) * compare(a.cells[index], b.cells[index]));
    this.refill();
  }

  refill() {
    const wanted = byId("filter").value.toLowerCase();
    const matches = text => typeof text === "string" && text.toLowerCase().includes(wanted);
    this.listed = this.rows.filter(row => row.cells.some(matches) || matches(row.flag));
    byId("table").tBodies[0].replaceChildren();
    byId("table-box").scrollTop = 0;
    this.extend();
  }

  extend() {
    const body = byId("table").tBodies[0];
    const shown = body.rows.length;
    body.append(...this.listed.slice(shown, shown + ScoreTable.PAGE_ROWS).map(row => this.render(row)));
  }

  render(row) {
    const cells = this.columns.map(({ decimals }, index) => {
      const value = row.cells[index];
      return decimals == null ? element("td", "", value ?? "") : element("td", "number", value == null ? "" : fixed(value, decimals));
    });
    if (row.flag) cells[0].append(element("span", "badge", row.flag));
    if (this.measure != null) cells.push(this.spread(row.cells[this.measure]));
    row.node = element("tr", row.flag ? "flagged" : "", ...cells);
    row.node.classList.toggle("current", row === this.current);
    if (row.view != null) {
      row.node.classList.add("drawn");
      row.node.tabIndex = 0;
      row.node.onclick = () => this.choose(row, true);
      row.node.onkeydown = event => event.key === "Enter" && this.choose(row, true);
    }
    return row.node;
  }

  /** A dot for the value on the range of all values, with a line at their median. */
  spread(value) {
    const mark = (tag, at) => {
      const node = element(tag);
      node.style.left = (this.high > this.low ? 3 + (94 * (at - this.low)) / (this.high - this.low) : 50) + "%";
      return node;
    };
    return element("td", "spread", value == null ? "" : element("div", "", mark("i", this.median), mark("b", value)));
  }

  choose(row, reveal) {
    this.current?.node?.classList.remove("current");
    this.current = row;
    row.node?.classList.add("current");
    this.open(row);
    if (reveal) byId("viewer").scrollIntoView({ block: "nearest" });
  }

  step(direction) {
    const drawn = this.listed.filter(row => row.view != null);
    if (drawn.length) this.choose(drawn.at((drawn.indexOf(this.current) + direction) % drawn.length));
  }
}
