// The scene, its past and its future. Each change goes through the engine, and counts only if the
// engine can show the outcome. So the scene is always sound, and the picture is always of it.

import { Engine } from "./engine.js";
import { latestWithin, sharing } from "./scene.js";
/** @import { Edit, Files, Picture, Refusal, Scene, Shown, Thing, Upload } from "./scene.js" */

/**
 * Without an edit, an upload, a scene or a way to travel, a job only fetches the picture anew.
 * @typedef {object} Job
 * @property {Edit} [edit]
 * @property {Upload} [upload]
 * @property {Scene} [scene] To take the place of the present one.
 * @property {"back" | "forward"} [travel]
 * @property {object} [gesture] The edits of one gesture each start from the scene before it, so only
 *   the latest matters, and they are undone as one.
 * @property {(shown: Shown) => void} [onShown]
 * @property {(mistake: string) => void} [onRefused]
 */

const MOST_STEPS_BACK = 500;
const CHARACTERS_OF_UNDO = 100e6;
/** The misses of a large scene are explained once nothing has changed for this long. */
const MS_OF_CALM = 150;

/** Tells of `picture`, `scene` and `busy` as events, and of a `mistake` that no job took care of. */
export class Session extends EventTarget {
  /** @type {Picture | null} */
  picture = null;
  /** @type {Scene[]} */
  past = [];
  /** @type {Scene[]} */
  future = [];
  /** @type {{cast: number, selection: Thing | null}} */
  view = { cast: 0, selection: null };
  #module;
  #engine;
  /** Explains misses, so that the next drag need not wait for that. */
  #explainer;
  #isExplaining = false;
  /** The last picture that was given to the explainer. @type {Picture | null} */
  #explained = null;
  /** @type {Job[]} */
  #jobs = [];
  #isWorking = false;
  /** @type {{gesture: object, base: Scene} | null} */
  #lastGesture = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #calm;

  /**
   * @param {ArrayBuffer} module
   * @param {Scene} scene
   */
  constructor(module, scene) {
    super();
    this.scene = scene;
    this.#module = module;
    this.#engine = new Engine(module);
    this.#explainer = new Engine(module);
  }

  /** Whether a change is under way. */
  get isWorking() {
    return this.#isWorking;
  }

  /** Whether the picture is final. */
  get isSettled() {
    const isWhole = this.picture?.explainsMisses || this.#explained === this.picture;
    return !this.#isWorking && !this.#isExplaining && isWhole;
  }

  /** @param {Job} job */
  ask(job) {
    if (job.gesture && this.#jobs.at(-1)?.gesture === job.gesture) this.#jobs.pop();
    this.#jobs.push(job);
    if (!this.#isWorking) void this.#work();
  }

  /** @param {Thing | null} thing */
  select(thing) {
    if (JSON.stringify(thing) === JSON.stringify(this.view.selection)) return;
    this.view.selection = thing;
    if (thing?.kind === "caster" || thing?.kind === "aim") this.view.cast = thing.row;
    this.ask({});
  }

  stop() {
    this.#jobs = [];
    this.#engine.stop("Stopped. The scene is as it was.");
  }

  /** @returns {Promise<Files | Refusal>} */
  async files() {
    while (this.#isWorking) await new Promise((next) => this.addEventListener("busy", next, { once: true }));
    const engine = new Engine(this.#module);
    return engine.ask({ scene: this.scene, wantsFiles: true }).finally(() => engine.close());
  }

  async #work() {
    clearTimeout(this.#calm);
    this.#isWorking = true;
    this.dispatchEvent(new Event("busy"));
    try {
      for (let job = this.#jobs.shift(); job; job = this.#jobs.shift()) await this.#do(job);
    } finally {
      this.#isWorking = false;
      this.dispatchEvent(new Event("busy"));
      this.#calm = setTimeout(() => this.#explain(), MS_OF_CALM);
    }
  }

  /** @param {Job} job */
  async #do({ edit, upload, scene, travel, gesture, onShown, onRefused }) {
    const [from, to] = travel === "back" ? [this.past, this.future] : [this.future, this.past];
    const continued = gesture && this.#lastGesture?.gesture === gesture ? this.#lastGesture : null;
    const base = travel ? from.at(-1) : (scene ?? continued?.base ?? this.scene);
    if (!base) return;
    if (travel || scene || upload || edit?.do === "remove" || edit?.do === "scatter") this.view.selection = null;
    /** @type {Shown | Refusal} */
    const answer = await this.#engine.ask({ scene: base, edit, upload, view: { ...this.view, isHurried: true } });
    if ("mistake" in answer) {
      return onRefused ? onRefused(answer.mistake) : this.#complain(answer.mistake);
    }

    const [before, after] = [this.scene, sharing(answer.scene, this.scene)];
    if (travel) {
      from.pop();
      to.push(before);
    } else if (after !== before && !continued) {
      const past = [...this.past, before].slice(-MOST_STEPS_BACK);
      [this.past, this.future] = [latestWithin(past, CHARACTERS_OF_UNDO), []];
    }
    if (after !== before && !continued) this.#lastGesture = gesture ? { gesture, base } : null;
    this.scene = after;
    if (after === before && this.picture) {
      // Only the view has changed, so the verdicts that are known need not be worked out again.
      Object.assign(answer.picture, { recording: this.picture.recording, explainsMisses: this.picture.explainsMisses });
    }
    if (answer.added) this.view.selection = answer.added;
    if (answer.added || this.#jobs.length === 0) this.view.cast = answer.picture.cast ?? 0;
    this.#show(answer.picture);
    if (after !== before || travel) this.dispatchEvent(new Event("scene"));
    onShown?.(answer);
  }

  async #explain() {
    const { picture, scene, view } = this;
    if (this.#isWorking || this.#isExplaining || picture?.explainsMisses || this.#explained === picture) return;
    [this.#isExplaining, this.#explained] = [true, picture];
    /** @type {Shown | Refusal} */
    const answer = await this.#explainer.ask({ scene, view });
    this.#isExplaining = false;
    if (this.picture !== picture) this.#calm = setTimeout(() => this.#explain(), MS_OF_CALM);
    else if ("mistake" in answer) this.#complain(`The hits are shown, but not the misses: ${answer.mistake}`);
    else this.#show(answer.picture);
  }

  /** @param {Picture} picture */
  #show(picture) {
    this.picture = picture;
    this.dispatchEvent(new Event("picture"));
  }

  /** @param {string} mistake */
  #complain(mistake) {
    this.dispatchEvent(new ErrorEvent("mistake", { message: mistake }));
  }
}
