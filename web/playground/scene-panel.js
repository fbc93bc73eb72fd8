// The crowd's controls, the flags, the selected thing's row and the warnings.

import { HIT, mainFindings, replay } from "../viewer/data.js";
import { byId, counted, element } from "../viewer/dom.js";
import { FlagFields } from "./flag-fields.js";
import { button, notify } from "./notices.js";
/** @import { Edit, Flag, Picture, Refusal, Thing } from "./scene.js" */
/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */

const field = (/** @type {string} */ id) => byId(id, HTMLInputElement);

export class ScenePanel {
  #session;
  /** What the selection's fields were built for. */
  #built = "";
  #bodies = -1;
  #stage;
  #flags;

  /**
   * @param {Session} session
   * @param {Stage} stage
   * @param {Flag[]} flags
   */
  constructor(session, stage, flags) {
    this.#session = session;
    this.#stage = stage;
    this.#flags = new FlagFields(flags);
    stage.onTime = () => this.#showScore();
    byId("scatter", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const [count, before] = [field("count").valueAsNumber, replay.bodies.length];
      const onShown = () => {
        if (count > 2 * before || count < before / 2) stage.viewer.camera.frame(crowdBounds());
        stage.viewer.repaint();
      };
      this.#ask({ do: "scatter", count, seed: Math.floor(Math.random() * 2 ** 32) }, onShown);
    });
    field("walks").addEventListener("change", () => {
      const walks = field("walks").checked;
      this.#ask({ do: "setWalking", walks }, () => walks && stage.playFromStart());
    });
    byId("flags", HTMLElement).append(this.#flags.element);
    this.#flags.element.addEventListener("change", () => this.#ask({ do: "setFlags", flags: this.#flags.read() }));
    byId("add-group", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const name = field("group").value.trim();
      this.#ask({ do: "addGroup", name }, () => {
        field("group").value = "";
        notify("news", `The crowd has a column ${name}. Select a body to fill it in, and name it in same_group or other_group.`);
      });
    });
  }

  /**
   * If the edit is refused, the fields go back to what the scene has.
   * @param {Edit} edit
   * @param {() => void} [onShown]
   */
  #ask(edit, onShown) {
    const onRefused = (/** @type {Refusal} */ { mistake }) => {
      notify("mistake", mistake);
      field("count").valueAsNumber = this.#bodies;
      this.showSettings();
    };
    this.#session.ask({ edit, onShown, onRefused });
  }

  showSettings() {
    field("walks").checked = this.#session.scene.walks;
    this.#flags.show(this.#session.scene.flags);
  }

  /** While time stands before some of the hits, the score says how many of them are drawn. */
  #showScore() {
    const { timeline, map } = this.#stage.viewer;
    const hits = replay.casts.reduce((sum, cast) => sum + cast.hits, 0);
    const drawn = timeline.isPlaying ? [] : (map.cast ? [map.cast] : replay.casts).flatMap(mainFindings).filter(([, mark]) => mark === HIT);
    const early = drawn.filter(([, , , time]) => time <= map.time).length;
    const among = `among ${counted(this.#bodies, "body", "bodies")}`;
    const [count, rest] = early < drawn.length ? [early, ` so far, of ${hits.toLocaleString("en")} ${among}`] : [hits, ` ${among}`];
    const score = byId("score", HTMLElement);
    if (score.textContent !== counted(count, "hit") + rest) score.replaceChildren(element("b", "", counted(count, "hit")), rest);
  }

  /** @param {Picture} picture */
  show({ cells, warnings, casts }) {
    if (replay.bodies.length !== this.#bodies) field("count").valueAsNumber = this.#bodies = replay.bodies.length;
    this.#showScore();
    document.body.classList.toggle("one-cast", casts.length <= 1);
    const list = byId("warnings", HTMLElement);
    if (list.textContent !== warnings.join("")) list.replaceChildren(...warnings.map((text) => element("p", "", text)));
    this.#showRow(cells.length > 0 ? this.#session.view.selection : null, cells);
  }

  /**
   * @param {Thing | null} thing
   * @param {Picture["cells"]} cells
   */
  #showRow(thing, cells) {
    const [panel, wanted] = [byId("selection", HTMLElement), JSON.stringify([thing, cells.map(([column]) => column)])];
    if (wanted !== this.#built) panel.replaceChildren(...(thing ? this.#fields(thing, cells) : []));
    this.#built = wanted;
    panel.querySelectorAll("input").forEach((input, index) => {
      const isNew = input.defaultValue !== cells[index][1];
      input.defaultValue = cells[index][1];
      if (isNew || document.activeElement !== input) input.value = input.defaultValue;
    });
  }

  /**
   * @param {Thing} thing
   * @param {Picture["cells"]} cells
   */
  #fields(thing, cells) {
    const session = this.#session;
    const fields = cells.map(([column]) => {
      // Other files name a body by its id.
      const input = Object.assign(element("input", ""), { readOnly: thing.kind === "body" && column === "id", spellcheck: false });
      const onRefused = (/** @type {Refusal} */ { mistake }) => {
        notify("mistake", mistake);
        input.value = input.defaultValue;
      };
      input.addEventListener("change", () => session.ask({ edit: { do: "setCell", thing, column, text: input.value }, onRefused }));
      return element("label", "", element("span", "", column), input);
    });
    const remove = button("Remove", () => session.ask({ edit: { do: "remove", thing } }));
    return [element("h3", "", `Selected ${thing.kind}`, remove), element("div", "fields", ...fields)];
  }
}

/** @returns {[number, number, number, number]} */
function crowdBounds() {
  const [xs, ys] = /** @type {const} */ ([0, 1]).map((axis) => Float64Array.from(replay.bodies, ({ states }) => states[0][axis]).sort());
  // The camera leaves a margin, which a tenth of the crowd may fill.
  const [low, high] = [Math.floor(xs.length * 0.1), Math.floor(xs.length * 0.9)];
  return xs.length > 0 ? [xs[low], ys[low], xs[high], ys[high]] : [0, 0, 0, 0];
}
