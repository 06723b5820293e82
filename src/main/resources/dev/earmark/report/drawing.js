// What the parts of the page share. The user's text only ever enters through textContent.
"use strict";

const byId = id => document.getElementById(id);
const readData = id => JSON.parse(byId(id)?.textContent ?? "null");
const theme = name => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const least = values => values.reduce((a, b) => Math.min(a, b), Infinity);
const most = values => values.reduce((a, b) => Math.max(a, b), -Infinity);
const fixed = (value, decimals) =>
  value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals, signDisplay: "negative" });
const brief = value => String(Number(value.toPrecision(4)));
const isPlain = event => !event.ctrlKey && !event.metaKey && !event.altKey;
const plural = (count, noun) => `${fixed(count, 0)} ${noun}${count === 1 ? "" : "s"}`;

/** Every time on the page, as 1:02.500 or 1:01:02.500. A matrix counts frames instead. */
function clock(time, inFrames = false, decimals = 3) {
  if (inFrames) return "frame " + fixed(time, 0);
  const rounded = Number(time.toFixed(decimals));
  const [hours, minutes] = [Math.floor(rounded / 3600), Math.floor(rounded / 60) % 60];
  const seconds = (rounded % 60).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, "0");
  return (hours ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes) + ":" + seconds;
}

const PALETTE = ["#1f8a96", "#e0973a", "#7466c2", "#d35f6c", "#5d9e52", "#3f7cc9", "#b56aa8", "#9a7b4f", "#7d9420", "#d9703a"];
const hue = index => PALETTE[index] ?? `hsl(${(index * 137.5) % 360} 45% 50%)`;

function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function button(className, action, ...children) {
  return Object.assign(element("button", className, ...children), { onclick: action });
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
    tip.style.left = Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)) + "px";
    tip.style.top = event.clientY + 16 + "px";
  };
}

/**
 * Makes some nodes one stop for the Tab key. The arrows, Home and End then move among them, as in
 * a grid with so many columns. Call it again whenever the nodes change.
 */
function rove(container, nodes, columns = 1) {
  const enter = chosen => nodes.forEach(node => (node.tabIndex = node === chosen ? 0 : -1));
  enter(nodes.find(node => node.getAttribute("tabindex") === "0") ?? nodes[0]);
  container.onkeydown = event => {
    const at = nodes.indexOf(event.target);
    const steps = { ArrowUp: -columns, ArrowDown: columns, PageUp: -10 * columns, PageDown: 10 * columns, Home: -Infinity, End: Infinity };
    const step = { ...steps, ...(columns > 1 && { ArrowLeft: -1, ArrowRight: 1 }) }[event.key];
    if (at < 0 || !isPlain(event)) return;
    if (event.key === "Enter" || event.key === " ") event.target.click();
    else if (step) {
      const next = nodes[clamp(at + step, 0, nodes.length - 1)];
      enter(next);
      next.focus();
    } else return;
    event.preventDefault();
  };
}
