// Shows one recording's lanes on a shared time axis, and plays what is clicked.
"use strict";

class Viewer {
  player = byId("player");
  lanes = [];
  labelColours = new Map();
  stopAt = Infinity;

  constructor() {
    const middle = () => (this.span.from + this.span.to) / 2;
    byId("zoom-in").onclick = () => this.zoom(0.5, middle());
    byId("zoom-out").onclick = () => this.zoom(2, middle());
    byId("zoom-all").onclick = () => this.look(0, this.view.duration);
    this.player.onplay = () => this.follow();
    this.player.onpause = () => this.player.paused && (this.stopAt = Infinity);
    this.player.onseeked = () => this.placePlayhead();
    // Animation frames stop in a hidden tab, and these events do not.
    this.player.ontimeupdate = () => this.player.currentTime >= this.stopAt && this.player.pause();
    this.player.onerror = () => this.fallBack();
  }

  show(name, view) {
    this.view = view;
    byId("viewer").hidden = false;
    byId("recording").textContent = name;
    const showTime = time => (view.inSeconds ? fixed(time, 3) + " s" : "frame " + Math.floor(time));
    this.lanes = [
      view.peaks && waveformLane(view),
      view.image && imageLane(view.image),
      ...view.tracks.map(track => segmentLane(track, label => this.colourOf(label), showTime)),
      view.curve && curveLane(view.curve),
      axisLane(view.inSeconds),
    ].filter(Boolean);
    byId("lanes").replaceChildren(...this.lanes.map(lane => this.mount(lane, showTime)));
    this.load(view.link);
    this.look(0, view.duration);
  }

  colourOf(label) {
    if (!this.labelColours.has(label)) this.labelColours.set(label, hue(this.labelColours.size));
    return this.labelColours.get(label);
  }

  /** Plays the original file if there is a link to it, and otherwise the sound in this page. */
  load(link) {
    const { sound, soundSeconds, duration, inSeconds } = this.view;
    URL.revokeObjectURL(this.player.src);
    this.player.pause();
    this.linked = Boolean(link);
    this.player.hidden = !link && !sound;
    if (link) this.player.src = link;
    else if (sound) this.player.src = URL.createObjectURL(new Blob([bytesOf(sound)], { type: "audio/wav" }));
    let hint = "Click a segment to hear it.";
    if (link) hint += " The sound comes from the original file.";
    else if (!sound) hint = inSeconds ? "The sound was left out of this page." : "A frame matrix has no sound.";
    else if (soundSeconds < duration - 0.05) hint += ` Only the first ${fixed(soundSeconds, 0)} s of sound are in this page.`;
    byId("viewer-hint").textContent = hint + " The bar under a tag is its confidence. Ctrl + scroll zooms; dragging pans.";
  }

  fallBack() {
    if (this.linked) this.load(null);
  }

  mount(lane, showTime) {
    const canvas = (lane.canvas = element("canvas"));
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", lane.name || "Time");
    const timeAt = x => this.span.from + (x / canvas.clientWidth) * (this.span.to - this.span.from);
    explain(canvas, x => lane.describe?.(timeAt(x)) ?? showTime(timeAt(x)));
    canvas.onwheel = event => {
      const sideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
      if (event.ctrlKey || event.metaKey) this.zoom(Math.exp(clamp(event.deltaY, -40, 40) / 120), timeAt(event.offsetX));
      else if (sideways) this.look(timeAt(event.deltaX), this.span.to - this.span.from);
      else return;
      event.preventDefault();
    };
    canvas.onpointerdown = down => {
      const grabbed = timeAt(down.offsetX);
      let dragged = false;
      const drag = move => {
        dragged ||= Math.abs(move.clientX - down.clientX) > 4;
        if (dragged) this.look(this.span.from + grabbed - timeAt(move.offsetX), this.span.to - this.span.from);
      };
      canvas.setPointerCapture(down.pointerId);
      canvas.addEventListener("pointermove", drag);
      canvas.onlostpointercapture = () => canvas.removeEventListener("pointermove", drag);
      canvas.onpointerup = () => dragged || this.play(lane.segmentAt?.(grabbed) ?? { start: grabbed, end: Infinity });
    };
    const scale = element("span", "scale", ...(lane.scale ?? []).map(text => element("span", "", text)));
    return element("div", "lane " + (lane.className ?? ""), element("div", "", lane.name, scale), canvas);
  }

  play({ start, end }) {
    if (this.player.hidden || start >= this.player.duration) return;
    this.player.currentTime = start;
    this.stopAt = end;
    this.player.play().catch(() => this.placePlayhead());
  }

  follow() {
    const now = this.player.currentTime;
    if (now >= this.stopAt) this.player.pause();
    else if (now > this.span.to) this.look(now, this.span.to - this.span.from);
    this.placePlayhead();
    if (!this.player.paused) requestAnimationFrame(() => this.follow());
  }

  placePlayhead() {
    const now = this.player.currentTime;
    const { offsetLeft, clientWidth } = this.lanes[0].canvas;
    byId("playhead").hidden = this.player.hidden || now <= this.span.from || now >= this.span.to;
    byId("playhead").style.left = offsetLeft + xOf(now, this.span, clientWidth) + "px";
  }

  zoom(factor, anchor) {
    const length = this.span.to - this.span.from;
    const wanted = Math.max(length * factor, Math.min(length, this.view.inSeconds ? 0.05 : 5));
    this.look(anchor - ((anchor - this.span.from) * wanted) / length, wanted);
  }

  look(from, length) {
    const shown = Math.min(length, this.view.duration);
    const start = clamp(from, 0, this.view.duration - shown);
    this.span = { from: start, to: start + shown };
    this.draw();
  }

  draw() {
    for (const lane of this.lanes) lane.draw(surface(lane.canvas, lane.height), this.span);
    if (this.lanes.length) this.placePlayhead();
  }
}
