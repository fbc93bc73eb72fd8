// A named scene with its draft and its history. A step of the history holds only what has changed,
// so any number of steps can be kept, whatever the size of the files.

/** @import { Scene, SceneFile } from "./scene.js" */

/**
 * @typedef {object} State
 * @property {Scene} scene
 * @property {string | null} draft Skills that were typed, and that the scene does not have.
 */
/** @typedef {Record<string, [start: number, before: string, after: string]>} Step By part of the state. */

/** The part of a state that is not a file. */
const REST = "";
/** @type {WeakMap<SceneFile, string>} */
const fileTexts = new WeakMap();

/**
 * A state as JSON, in a part for each kind of file.
 * @param {State} state
 */
function partsOf({ scene: { files, ...settings }, draft }) {
  /** @type {Record<string, string | undefined>} */
  const parts = { [REST]: JSON.stringify({ settings, draft }) };
  for (const [kind, file] of Object.entries(files)) {
    parts[kind] = fileTexts.get(file) ?? JSON.stringify(file);
    fileTexts.set(file, parts[kind]);
  }
  return parts;
}

/**
 * @param {State} from
 * @param {State} to
 * @returns {Step | null}
 */
function stepBetween(from, to) {
  const [old, next] = [partsOf(from), partsOf(to)];
  /** @type {Step} */
  const step = {};
  for (const part of Object.keys({ ...old, ...next })) {
    const [before, after] = [old[part] ?? "", next[part] ?? ""];
    if (before === after) continue;
    const shorter = Math.min(before.length, after.length);
    let [start, tail] = [0, 0];
    while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start++;
    while (start + tail < shorter && before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)) tail++;
    step[part] = [start, before.slice(start, before.length - tail), after.slice(start, after.length - tail)];
  }
  // A slice would keep its whole file in memory, and a clone does not.
  return Object.keys(step).length > 0 ? structuredClone(step) : null;
}

/**
 * @param {State} state
 * @param {Step} step
 * @param {boolean} isBack
 * @returns {State}
 */
function stateAfter(state, step, isBack) {
  const parts = partsOf(state);
  const patched = (/** @type {string} */ part) => {
    const text = parts[part] ?? "";
    if (!step[part]) return text;
    const [start, before, after] = step[part];
    const [removed, inserted] = isBack ? [after, before] : [before, after];
    return text.slice(0, start) + inserted + text.slice(start + removed.length);
  };
  const files = { ...state.scene.files };
  for (const kind of Object.keys(step).filter((part) => part !== REST)) {
    const text = patched(kind);
    if (text) files[kind] = JSON.parse(text);
    else delete files[kind];
  }
  const { settings, draft } = JSON.parse(patched(REST));
  return { scene: { files, ...settings }, draft };
}

export class Project {
  /** Whether this holds steps that another project had undone, and then gave up for a new edit. */
  isUndone = false;
  /** The gesture that made the last step, and the state and the position before it. @type {{gesture: object, state: State, position: number} | null} */
  #open = null;

  /**
   * @param {string} name
   * @param {State} state
   * @param {Step[]} steps
   * @param {number} position How many of the steps lead to the state. The others were undone.
   */
  constructor(name, state, steps = [], position = steps.length) {
    this.name = name;
    this.state = state;
    this.steps = steps;
    this.position = position;
  }

  get canUndo() {
    return this.position > 0;
  }

  get canRedo() {
    return this.position < this.steps.length;
  }

  /**
   * Goes on to a state. The commits of one gesture make one step.
   * @param {State} state
   * @param {object} [gesture]
   * @returns {Project | null} The steps that can no longer be redone here, if there were any.
   */
  commit(state, gesture) {
    const from = gesture && this.#open?.gesture === gesture ? this.#open : { state: this.state, position: this.position };
    const step = stepBetween(from.state, state);
    if (!step && from !== this.#open) return null;
    const undone = this.canRedo ? this.#undone() : null;
    this.steps = [...this.steps.slice(0, from.position), ...(step ? [step] : [])];
    [this.state, this.position] = [state, this.steps.length];
    this.#open = gesture ? { ...from, gesture } : null;
    return undone;
  }

  #undone() {
    const steps = this.steps.slice(this.position);
    const last = steps.reduce((state, step) => stateAfter(state, step, false), this.state);
    return Object.assign(new Project(this.name, last, steps), { isUndone: true });
  }

  /**
   * The state one step back or forward, if there is one.
   * @param {-1 | 1} direction
   */
  peek(direction) {
    const step = this.steps[direction < 0 ? this.position - 1 : this.position];
    return step ? stateAfter(this.state, step, direction < 0) : null;
  }

  /**
   * @param {-1 | 1} direction
   * @param {State} state What `peek` gave.
   */
  travel(direction, state) {
    [this.state, this.position, this.#open] = [state, this.position + direction, null];
  }
}
