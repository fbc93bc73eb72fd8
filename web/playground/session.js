// The project that is open. Each change of its scene goes through the engine, and counts only if the
// engine can show the outcome. So the scene is always sound, and the picture is always of it.

import { Engine } from "./engine.js";
import { changedBodies, complete } from "./partial-picture.js";
import { Project } from "./project.js";
import { sharing } from "./scene.js";
/** @import { State } from "./project.js" */
/** @import { Edit, Files, Picture, Refusal, Scene, Shown, Thing, Upload } from "./scene.js" */

/**
 * With none of the first five, a job only fetches the picture anew.
 * @typedef {object} Job
 * @property {Edit} [edit]
 * @property {object} [gesture] The edits of one gesture each start from the scene before it, so only
 *   the latest matters, and they are undone as one. Without an edit, the gesture is taken back.
 * @property {-1 | 1} [travel] Undo or redo.
 * @property {Project} [open]
 * @property {{name: string, scene?: Scene, upload?: Upload}} [create] Opens a new project, of a scene
 *   or of files brought into the present one.
 * @property {boolean} [isTrial] The edit is judged, and not made.
 * @property {(shown: Shown) => void} [onShown]
 * @property {(refusal: Refusal) => void} [onRefused]
 */

/** The misses of a large scene are explained once nothing has changed for this long. */
const MS_OF_CALM = 150;

/**
 * Its events are `picture`, `scene`, `busy`, `opened` for another project, `recheck` when the draft
 * may have other mistakes than it had, and `mistake` for one that no job took care of.
 */
export class Session extends EventTarget {
  /** @type {Picture | null} */
  picture = null;
  /** @type {{cast: number, selection: Thing | null}} */
  view = { cast: 0, selection: null };
  #module;
  #engine;
  #save;
  /** Explains misses, so that the next drag need not wait for that. */
  #explainer;
  #isExplaining = false;
  /** The last picture that was given to the explainer. @type {Picture | null} */
  #explained = null;
  /** Each with the project that was open when it was asked for. @type {[Job, Project][]} */
  #jobs = [];
  #isWorking = false;
  /** @type {{gesture: object, base: Scene} | null} */
  #lastGesture = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #calm;

  /**
   * @param {ArrayBuffer} module
   * @param {Project} project
   * @param {(project: Project, isDragging?: boolean) => void} save Is called with each project that is new or has changed.
   */
  constructor(module, project, save) {
    super();
    this.project = project;
    this.#save = save;
    this.#module = module;
    this.#engine = new Engine(module);
    this.#explainer = new Engine(module);
  }

  get scene() {
    return this.project.state.scene;
  }

  get draft() {
    return this.project.state.draft;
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
    if (job.gesture && this.#jobs.at(-1)?.[0].gesture === job.gesture) this.#jobs.pop();
    this.#jobs.push([job, this.project]);
    if (!this.#isWorking) void this.#work();
  }

  /**
   * Keeps typed skills at once, whatever the engine will say of them.
   * @param {string | null} draft
   * @param {object} [gesture]
   */
  setDraft(draft, gesture) {
    this.#commit({ scene: this.scene, draft }, gesture);
  }

  /** Undo brings the draft back. */
  discardDraft() {
    this.setDraft(null);
    this.ask({});
  }

  /** @param {Thing | null} thing */
  select(thing) {
    if (JSON.stringify(thing) === JSON.stringify(this.view.selection)) return;
    this.view.selection = thing;
    if (thing?.kind === "caster" || thing?.kind === "aim") this.view.cast = thing.row;
    this.ask({});
  }

  stop() {
    const mistake = "Stopped. The scene is as it was.";
    for (const [job] of this.#jobs.splice(0)) job.onRefused?.({ mistake });
    this.#engine.stop(mistake);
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
    this.#tell("busy");
    try {
      for (let next = this.#jobs.shift(); next; next = this.#jobs.shift()) {
        const [job, project] = next;
        if (job.open || job.create) await this.#open(job);
        else if (project !== this.project) continue;
        else if (job.travel) await this.#travel(job, job.travel);
        else await this.#edit(job);
      }
    } finally {
      this.#isWorking = false;
      this.#tell("busy");
      this.#calm = setTimeout(() => this.#explain(), MS_OF_CALM);
    }
  }

  /**
   * The engine's answer, or null if it has refused the job.
   * @param {Job} job
   * @param {{scene: Scene, edit?: Edit, upload?: Upload}} request
   */
  async #replay(job, request, view = this.view) {
    const changed = request.edit && changedBodies(request.edit);
    const hasMesh = this.picture !== null && !job.open && !job.create && !job.travel && request.edit?.do !== "setFlags";
    /** @type {Shown | Refusal} */
    const answer = await this.#engine.ask({ ...request, view: { ...view, isHurried: true, changedBodies: changed, hasMesh } });
    if (!("mistake" in answer)) return answer;
    this.#refuse(job, answer);
    return null;
  }

  /** @param {Job} job */
  async #open(job) {
    const { open, create } = job;
    const view = { cast: this.picture ? 0 : this.view.cast, selection: null };
    const answer = await this.#replay(job, { scene: open?.state.scene ?? create?.scene ?? this.scene, upload: create?.upload }, view);
    if (!answer) return;
    this.project = open ?? new Project(create?.name ?? "", { scene: answer.scene, draft: null });
    this.project.isUndone = false;
    [this.view, this.#lastGesture] = [{ ...view, cast: answer.picture.cast ?? 0 }, null];
    if (create) this.#save(this.project);
    this.#show(answer.picture);
    this.#tell("scene", "opened", "recheck");
    job.onShown?.(answer);
  }

  /**
   * @param {Job} job
   * @param {-1 | 1} direction
   */
  async #travel(job, direction) {
    const { project } = this;
    const [from, to] = [project.state, project.peek(direction)];
    if (!to) return;
    this.view.selection = null;
    const answer = await this.#replay(job, { scene: to.scene });
    // Something may have been typed meanwhile.
    if (!answer || project.state !== from) return;
    project.travel(direction, to);
    [this.view.cast, this.#lastGesture] = [answer.picture.cast ?? 0, null];
    this.#save(project);
    this.#show(answer.picture);
    this.#tell("scene", "recheck");
    job.onShown?.(answer);
  }

  /** @param {Job} job */
  async #edit(job) {
    const { edit, gesture } = job;
    if (edit?.do === "turnDial" && this.draft !== null) {
      return this.#refuse(job, { mistake: "The text of the skills has a mistake. Mend that first: a handle or a slider would write over it." });
    }
    const continued = gesture && this.#lastGesture?.gesture === gesture ? this.#lastGesture : null;
    const base = continued?.base ?? this.scene;
    if (edit?.do === "remove" || edit?.do === "scatter") this.view.selection = null;
    const answer = await this.#replay(job, { scene: base, edit });
    if (!answer) return;
    if (job.isTrial) return job.onShown?.(answer);

    const before = this.scene;
    const after = edit ? sharing(answer.scene, before) : base;
    const draft = edit?.do === "writeSkills" && edit.text === this.draft ? null : this.draft;
    if (after !== before || draft !== this.draft) this.#commit({ scene: after, draft }, gesture);
    if (after !== before && !continued) this.#lastGesture = gesture ? { gesture, base } : null;
    if (after === before && this.picture) {
      // Only the view has changed, so the verdicts that are known need not be worked out again.
      const { replay, explainsMisses } = this.picture;
      Object.assign(answer.picture, { replay, explainsMisses, places: null });
    }
    if (this.picture && after !== before) complete(answer.picture, this.picture);
    if (answer.added) this.view.selection = answer.added;
    if (answer.added || this.#jobs.length === 0) this.view.cast = answer.picture.cast ?? 0;
    this.#show(answer.picture);
    if (after !== before) this.#tell("scene");
    if (edit?.do === "setFlags" || edit?.do === "addGroup") this.#tell("recheck");
    job.onShown?.(answer);
  }

  /**
   * @param {State} state
   * @param {object} [gesture]
   */
  #commit(state, gesture) {
    const isDragging = gesture !== undefined && state.draft === this.draft;
    const undone = this.project.commit(state, gesture);
    if (undone) this.#save(undone);
    this.#save(this.project, isDragging);
  }

  async #explain() {
    const { picture, scene, view } = this;
    if (!picture || this.#isWorking || this.#isExplaining || picture.explainsMisses || this.#explained === picture) return;
    [this.#isExplaining, this.#explained] = [true, picture];
    /** @type {Shown | Refusal} */
    const answer = await this.#explainer.ask({ scene, view: { ...view, hasMesh: true } });
    this.#isExplaining = false;
    if (this.picture !== picture) this.#calm = setTimeout(() => this.#explain(), MS_OF_CALM);
    else if ("mistake" in answer) this.#refuse({}, { mistake: `The hits are shown, but not the misses: ${answer.mistake}` });
    else this.#show(answer.picture);
  }

  /** @param {Picture} picture */
  #show(picture) {
    // The engine leaves out a mesh that the page has, and the viewer keeps its image of the same object.
    if (picture.replay.level) picture.replay.mesh ??= this.picture?.replay.mesh;
    this.picture = picture;
    this.#tell("picture");
  }

  /** @param {string[]} types */
  #tell(...types) {
    for (const type of types) this.dispatchEvent(new Event(type));
  }

  /**
   * @param {Job} job
   * @param {Refusal} refusal
   */
  #refuse({ onRefused }, refusal) {
    if (onRefused) onRefused(refusal);
    else this.dispatchEvent(new ErrorEvent("mistake", { message: refusal.mistake }));
  }
}
