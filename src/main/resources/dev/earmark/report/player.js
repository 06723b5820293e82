// Plays a stretch of a recording: from the page's copy of the sound, or else from the original file.
"use strict";

/** A file of another length is not the one that the page was made from. In seconds. */
const LENGTH_SLACK = 0.25;

function wav(samples, rate, muLaw) {
  const sampleBytes = muLaw ? 1 : 2;
  const format = [new Uint32Array([16]), new Uint16Array([muLaw ? 7 : 1, 1]),
    new Uint32Array([rate, rate * sampleBytes]), new Uint16Array([sampleBytes, 8 * sampleBytes])];
  const size = bytes => new Uint32Array([bytes]);
  return new Blob(["RIFF", size(36 + samples.length), "WAVEfmt ", ...format, "data", size(samples.length), samples], { type: "audio/wav" });
}

class Player {
  audio = byId("player");

  /** The time in the recording at which the audio element's sound starts. */
  offset = 0;

  /** What was asked for last: {start, end}. */
  wanted = null;

  /** moved() hears of each change of time or state, and say(text) why something cannot be played. */
  constructor(moved, say) {
    Object.assign(this, { moved, say });
    this.audio.onplay = () => this.follow();
    this.audio.onpause = moved;
    // Animation frames stop in a hidden tab, and these events do not.
    this.audio.ontimeupdate = () => this.stopAtEnd();
    this.audio.onloadedmetadata = () => {
      if (!this.linked) return;
      if (Math.abs(this.audio.duration - this.duration) <= LENGTH_SLACK) this.playOriginal();
      else this.dropOriginal(`the file at ${decodeURIComponent(this.link)} is not as long as the recording was`);
    };
    this.audio.onerror = () => {
      if (!this.linked) say("The browser could not play the sound; check that this computer has a sound output.");
      else this.dropOriginal(`this browser cannot open ${decodeURIComponent(this.link)}; the page or the file may have moved`);
    };
  }

  get playing() {
    return !this.audio.paused;
  }

  /** Null until something has been played. */
  get time() {
    return this.wanted && Math.min(this.offset + this.audio.currentTime, this.wanted.end);
  }

  load({ sound, original }, duration) {
    this.unload();
    Object.assign(this, { sound, duration, link: original?.link, wanted: null, samples: null });
    this.refusal = original?.refusal ?? "its file could not be read";
  }

  unload() {
    this.audio.pause();
    URL.revokeObjectURL(this.audio.src);
    this.audio.removeAttribute("src");
    this.audio.load();
    this.linked = false;
  }

  /** The copy is cut to the sample, so it comes first wherever it holds all of the stretch. */
  play(start, end) {
    this.wanted = { start, end: Math.min(end, this.duration) };
    const piece = this.sound?.pieces.find(([from, to]) => from <= start && start < to);
    const whole = piece && this.wanted.end <= piece[1] + 0.001;
    if (whole || (piece && !this.link)) this.playCopy(piece);
    else if (this.link) this.playOriginal();
    else this.audio.pause();
    if (!whole && !this.link) {
      const part = piece ? `The sound after ${clock(piece[1])}` : "This sound";
      this.say(`${part} is not in the page, and ${this.refusal}.`);
    }
    if (!piece && !this.link) this.wanted = null;
    this.moved();
  }

  playCopy(piece) {
    const { pieces, rate, muLaw } = this.sound;
    const before = pieces.slice(0, pieces.indexOf(piece)).reduce((sum, [from, to]) => sum + to - from, 0);
    const byteAt = time => Math.round((before + Math.min(time, piece[1]) - piece[0]) * rate) * (muLaw ? 1 : 2);
    this.samples ??= bytesOf(this.sound.samples);
    const from = Math.min(byteAt(this.wanted.start), this.samples.length - 2);
    this.unload();
    this.offset = this.wanted.start;
    this.audio.src = URL.createObjectURL(wav(this.samples.subarray(from, Math.max(from + 2, byteAt(this.wanted.end))), rate, muLaw));
    this.resume();
  }

  /** The file plays only once it has loaded, and its length has been checked. */
  playOriginal() {
    if (!this.linked) {
      this.unload();
      Object.assign(this, { linked: true, offset: 0 });
      this.audio.src = this.link;
    } else if (this.audio.readyState > 0) {
      this.audio.currentTime = this.wanted.start;
      this.resume();
    }
  }

  dropOriginal(refusal) {
    this.unload();
    Object.assign(this, { link: null, refusal });
    this.play(this.wanted.start, this.wanted.end);
  }

  /** A play that another cuts short is no fault, and the element reports those that are. */
  resume() {
    this.audio.play().catch(this.moved);
  }

  pause() {
    this.audio.pause();
  }

  stopAtEnd() {
    if (this.linked && this.audio.currentTime >= this.wanted.end) this.audio.pause();
  }

  follow() {
    cancelAnimationFrame(this.frame);
    this.stopAtEnd();
    this.moved();
    if (this.playing) this.frame = requestAnimationFrame(() => this.follow());
  }
}
