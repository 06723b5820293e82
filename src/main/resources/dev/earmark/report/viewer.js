// Shows one recording's lanes on a shared time axis, with a selection that the keys move.
"use strict";

class Viewer {
  lanes = [];
  player = new Player(() => this.placePlayhead(), text => this.say(text, true));

  /** The lane of segments that the keys act on, and the segment chosen in it. */
  lane = null;
  selected = null;

  /** Whether the view keeps up with the playhead. Panning and zooming end that. */
  following = false;

  /** Times are those of an alignment if aligned is set, and so may be doubted. */
  constructor(aligned) {
    this.aligned = aligned;
  }

  /** The data is null for a recording whose lanes were left out. */
  show(row, data) {
    const [name, duration] = row.cells;
    const { inFrames } = row;
    const { peaks, image, pitch, curve, lanes = [], findings = [], faults = [], transcripts = [] } = data ?? {};
    Object.assign(this, { duration, inFrames, selected: null });
    this.segmentLanes = lanes.map(lane => new SegmentLane(lane, inFrames, this.aligned && /words$/i.test(lane.name)));
    this.marks = this.segmentLanes.find(lane => lane.style === "marks");
    this.lane = this.segmentLanes.find(lane => lane.name !== "HMM states" && lane !== this.marks) ?? this.segmentLanes[0];
    this.lanes = [
      peaks && waveformLane(peaks, duration),
      image?.levels && imageLane(image, pitch, inFrames),
      ...this.segmentLanes,
      curve && curveLane(curve, inFrames),
      axisLane(inFrames),
    ].filter(Boolean);
    const notes = [...findings, ...faults.map(fault => "Not drawn: " + fault)];
    if (!image && !faults.length) {
      notes.push(`The page had no room for this recording's ${data ? "pictures and sound" : "lanes"}. A report on fewer recordings has them.`);
    }
    byId("viewer").hidden = false;
    byId("recording").textContent = name;
    byId("notes").replaceChildren(...notes.map(text => element("li", "", text)));
    byId("lanes").replaceChildren(...this.lanes.map(lane => this.mount(lane)));
    byId("play").disabled = Boolean(inFrames);
    this.showTranscripts(transcripts);
    this.player.load(data ?? { original: { refusal: "the page had no room for the file's address" } }, duration);
    this.say("");
    this.look(0, duration);
  }

  /** An alignment's words, which play when clicked, or else the two sides of a comparison. */
  showTranscripts(compared) {
    const line = (name, words) => {
      const text = element("dd");
      for (const word of words) text.append(word, " ");
      return element("div", "", element("dt", "", name), text);
    };
    const spoken = lane => lane.tokens().map(({ text, word }) =>
      Object.assign(element(word.doubted ? "mark" : "span", "word", text), { onclick: () => this.select(lane, word, true) }));
    const aligned = this.segmentLanes.filter(lane => this.aligned && !lane.isSummary && /^(?!Reference).*words$/i.test(lane.name));
    byId("transcripts").replaceChildren(...(aligned.length
      ? aligned.map(lane => line(aligned.length > 1 ? lane.name : "Transcript", spoken(lane)))
      : compared.map(({ name, words, wrong }) => line(name, words.map((word, i) => (wrong.includes(i) ? element("mark", "", word) : word))))));
    byId("transcripts").hidden = !aligned.length && !compared.length;
  }

  mount(lane) {
    const canvas = (lane.canvas = element("canvas"));
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", lane.name);
    const timeAt = x => this.span.from + (x / canvas.clientWidth) * this.length;
    explain(canvas, x => lane.describe?.(timeAt(x)) ?? clock(timeAt(x), this.inFrames));
    canvas.onwheel = event => {
      const sideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
      if (event.ctrlKey || event.metaKey) this.zoom(Math.exp(clamp(event.deltaY, -40, 40) / 120), timeAt(event.offsetX));
      else if (sideways) this.pan(event.deltaX / canvas.clientWidth);
      else return;
      event.preventDefault();
    };
    canvas.onpointerdown = down => {
      const grabbed = timeAt(down.offsetX);
      let dragged = false;
      const drag = move => {
        dragged ||= Math.abs(move.clientX - down.clientX) > 4;
        if (dragged) this.pan((grabbed - timeAt(move.offsetX)) / this.length);
      };
      canvas.setPointerCapture(down.pointerId);
      canvas.addEventListener("pointermove", drag);
      canvas.onlostpointercapture = () => canvas.removeEventListener("pointermove", drag);
      canvas.onpointerup = () => dragged || this.click(lane, grabbed, timeAt(4) - timeAt(0));
    };
    const scale = element("span", "scale", ...(lane.scale ?? []).map(text => element("span", "", text)));
    const title = element("span", "", lane.name, element("small", "", lane.note ?? ""));
    return (lane.node = element("div", "lane " + (lane.className ?? ""), element("div", "", title, scale), canvas));
  }

  say(text, isRefusal = false) {
    byId("status").textContent = text;
    byId("status").classList.toggle("refusal", isRefusal);
  }

  click(lane, time, slack) {
    const segment = lane.segmentAt?.(time, slack);
    if (segment) return this.select(lane, segment, true);
    this.deselect();
    this.play(time, Infinity);
  }

  /** Chooses a segment, and brings it into sight. */
  select(lane, segment, play) {
    Object.assign(this, { lane, selected: segment, following: false });
    this.say(`${lane.name}: ${lane.about(segment).join(", ")}`);
    const hidden = segment.end <= this.span.from || segment.start >= this.span.to;
    this.look(hidden ? segment.start - this.length / 4 : this.span.from, this.length);
    if (play && !this.inFrames) this.play(segment.start, segment.end);
  }

  deselect() {
    this.selected = null;
    this.say("");
    this.draw();
  }

  /** To the next or the previous segment of the lane, or with none chosen, to the first in sight. */
  step(count) {
    const segments = this.lane?.segments;
    if (!segments) return;
    const at = this.selected ? segments.indexOf(this.selected) + count
      : Number.isFinite(count) ? segments.findIndex(segment => segment.end > this.span.from) : count;
    this.select(this.lane, segments[clamp(at, 0, segments.length - 1)], false);
  }

  stepLane(direction) {
    const lane = this.segmentLanes[this.segmentLanes.indexOf(this.lane) + direction];
    if (!lane) return;
    const time = this.selected ? (this.selected.start + this.selected.end) / 2 : this.span.from;
    this.select(lane, lane.segments.find(segment => segment.end > time) ?? lane.segments.at(-1), false);
  }

  /** Plays the next or the previous of the wanted marks. Returns whether there was one. */
  stepMark(direction, wanted) {
    const marks = this.marks?.segments ?? [];
    const from = marks.indexOf(this.selected);
    const beyond = (mark, at) => !this.selected || direction * (from >= 0 ? at - from : mark.start - this.selected.start) > 0;
    const found = marks[direction > 0 ? "find" : "findLast"]((mark, at) => wanted(mark) && beyond(mark, at));
    if (found) this.showMark(found);
    return Boolean(found);
  }

  /** A mark in a long recording is shown with some seconds around it. */
  showMark(mark) {
    const length = Math.max(3 * (mark.end - mark.start), this.inFrames ? 1000 : 10);
    if (length < this.length) this.look((mark.start + mark.end - length) / 2, length);
    this.select(this.marks, mark, true);
  }

  play(start, end) {
    if (this.inFrames) return this.say("A frame matrix has no sound.");
    this.following = true;
    this.player.play(start, end);
  }

  /** Pauses, or plays the selection, or goes on from the playhead. */
  toggle() {
    if (this.player.playing) return this.player.pause();
    const { time } = this.player;
    const resumes = time > this.span.from && time < this.span.to - 0.01;
    this.play(this.selected?.start ?? (resumes ? time : this.span.from), this.selected?.end ?? Infinity);
  }

  placePlayhead() {
    const { time, playing } = this.player;
    if (playing && this.following && time > this.span.to) return this.look(time, this.length);
    const { offsetLeft, clientWidth } = this.lanes[0].canvas;
    byId("playhead").hidden = time == null || time <= this.span.from || time >= this.span.to;
    byId("playhead").style.left = offsetLeft + xOf(time, this.span, clientWidth) + "px";
    byId("play").textContent = playing ? "Pause" : "Play";
    byId("clock").textContent = this.inFrames ? "" : `${clock(time ?? 0)} / ${clock(this.duration)}`;
  }

  get length() {
    return this.span.to - this.span.from;
  }

  /** About a time: by default the selection's middle, if that is in sight. */
  zoom(factor, anchor) {
    const middle = this.selected && (this.selected.start + this.selected.end) / 2;
    anchor ??= middle > this.span.from && middle < this.span.to ? middle : this.span.from + this.length / 2;
    const wanted = Math.max(this.length * factor, Math.min(this.length, this.inFrames ? 5 : 0.05));
    this.following = false;
    this.look(anchor - ((anchor - this.span.from) * wanted) / this.length, wanted);
  }

  /** By a share of the time in sight. */
  pan(share) {
    this.following = false;
    this.look(this.span.from + share * this.length, this.length);
  }

  look(from, length) {
    const shown = Math.min(length, this.duration);
    const start = clamp(from, 0, this.duration - shown);
    this.span = { from: start, to: start + shown };
    this.draw();
  }

  draw() {
    for (const lane of this.lanes) {
      lane.node.classList.toggle("active", lane === this.lane);
      lane.draw(surface(lane.canvas, lane.height), this.span, lane === this.lane ? this.selected : null);
    }
    if (this.lanes.length) this.placePlayhead();
  }
}
