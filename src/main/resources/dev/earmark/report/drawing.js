// What the parts of the page share. The user's text only ever enters through textContent.
"use strict";

const byId = id => document.getElementById(id);
const readData = id => JSON.parse(byId(id).textContent);
const theme = name => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const least = values => values.reduce((a, b) => Math.min(a, b), Infinity);
const most = values => values.reduce((a, b) => Math.max(a, b), -Infinity);
const fixed = (value, decimals) =>
  value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
const brief = value => String(Number(value.toPrecision(4)));

const PALETTE = ["#1f8a96", "#e0973a", "#7466c2", "#d35f6c", "#5d9e52", "#3f7cc9", "#b56aa8", "#9a7b4f", "#7d9420", "#d9703a"];
const hue = index => PALETTE[index] ?? `hsl(${(index * 137.5) % 360} 45% 50%)`;

function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Clears a canvas and sizes it for the screen. Drawing is in CSS pixels. */
function surface(canvas, height) {
  canvas.style.height = height + "px";
  const width = Math.max(1, canvas.clientWidth);
  canvas.width = Math.ceil(width * devicePixelRatio);
  canvas.height = Math.ceil(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  return { pen, width, height };
}

/** About so many round numbers from low to high. */
function ticks(low, high, count, smallest = 0) {
  const rough = Math.max((high - low) / count, smallest, 1e-12 * Math.abs(high), 1e-300);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough * 0.999);
  const values = [];
  for (let i = Math.ceil(low / step); i * step <= high; i++) values.push(Number((i * step).toPrecision(12)));
  return values;
}

/** 256 colours as [red, green, blue], evenly through some stops. */
function ramp(stops) {
  return Array.from({ length: 256 }, (_, level) => {
    const position = (level / 256) * (stops.length - 1);
    const stop = Math.floor(position);
    return stops[stop].map((value, c) => Math.round(value + (position - stop) * (stops[stop + 1][c] - value)));
  });
}

/** Shows describe(x, y) beside the pointer while that is over the node. */
function explain(node, describe) {
  const tip = byId("tip");
  node.onpointerleave = () => (tip.hidden = true);
  node.onpointermove = event => {
    const box = node.getBoundingClientRect();
    tip.textContent = describe(event.clientX - box.left, event.clientY - box.top) ?? "";
    tip.hidden = !tip.textContent;
    tip.style.left = Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20) + "px";
    tip.style.top = event.clientY + 16 + "px";
  };
}

/** A labelled square table. cell(row, column) gives {text, title, share, colour}. */
function heatGrid(labels, cell) {
  const heading = label => Object.assign(element("th", "", label), { title: label });
  const body = element("tbody");
  labels.forEach((label, row) => {
    const cells = labels.map((other, column) => {
      const { text, title, share, colour = "accent" } = cell(row, column);
      const node = element("td", "", text);
      node.title = `${label} → ${other}: ${title}`;
      node.style.background = `color-mix(in srgb, var(--${colour}) ${100 * share}%, var(--well))`;
      if (share > 0.6) node.style.color = "var(--card)";
      return node;
    });
    body.append(element("tr", "", heading(label), ...cells));
  });
  const head = element("thead", "", element("tr", "", element("th"), ...labels.map(heading)));
  return element("table", labels.length > 16 ? "grid dense" : "grid", head, body);
}
