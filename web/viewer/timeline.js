// The time slider and its play button.

import { timeText } from "./data.js";
import { byId } from "./dom.js";

export class Timeline {
  time = 0;
  /** Whether it plays on from the start, or stops at the end. */
  loops = false;
  #slider = byId("time", HTMLInputElement);
  #button = byId("play", HTMLButtonElement);
  #speed = byId("speed", HTMLSelectElement);
  /** The request for the next frame, or 0 while paused. */
  #playing = 0;
  #span = [0, 0];
  #onChange;

  /** @param {(time: number) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#slider.addEventListener("input", () => this.stopAt(this.#slider.valueAsNumber));
    this.#button.addEventListener("click", () => this.toggle());
  }

  /**
   * @param {number} from
   * @param {number} until
   */
  span(from, until) {
    this.#span = [Math.floor(from), Math.ceil(until)];
    [this.#slider.min, this.#slider.max] = this.#span.map(String);
  }

  /**
   * The nearest time that the slider has.
   * @param {number} time
   */
  within(time) {
    return Math.min(Math.max(time, this.#span[0]), this.#span[1]);
  }

  get isPlaying() {
    return this.#playing !== 0;
  }

  get isAtEnd() {
    return this.time >= this.#span[1];
  }

  /**
   * Goes to a time, and plays on from there if it is playing.
   * @param {number} time
   */
  seek(time) {
    if (time !== this.time) this.#show(time);
  }

  /** @param {number} time */
  stopAt(time) {
    cancelAnimationFrame(this.#playing);
    this.#playing = 0;
    this.#button.textContent = "Play";
    this.#show(time);
  }

  toggle() {
    if (this.#playing) return this.stopAt(this.time);
    if (this.isAtEnd) this.#show(this.#span[0]);
    this.#button.textContent = "Pause";
    let last = performance.now();
    const step = () => {
      const now = performance.now();
      const time = this.time + (now - last) * Number(this.#speed.value);
      const [from, until] = this.#span;
      last = now;
      if (time >= until && !this.loops) return this.stopAt(until);
      this.#playing = requestAnimationFrame(step);
      this.#show(time < until ? time : from);
    };
    this.#playing = requestAnimationFrame(step);
  }

  /** @param {number} time */
  #show(time) {
    this.time = time;
    this.#slider.value = String(time);
    byId("clock", HTMLOutputElement).value = timeText(Math.round(time));
    this.#onChange(time);
  }
}
