// The crowd's controls, the flags, the selected thing's row and the warnings.

import { recording } from "../viewer/data.js";
import { byId, counted, element } from "../viewer/dom.js";
import { button, notify } from "./notices.js";
/** @import { Picture, Setup, Thing } from "./scene.js" */
/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */

const field = (/** @type {string} */ id) => byId(id, HTMLInputElement);

export class ScenePanel {
  #session;
  /** What the selection's fields were built for. */
  #built = "";
  #bodies = -1;

  /**
   * @param {Session} session
   * @param {Stage} stage
   */
  constructor(session, stage) {
    this.#session = session;
    byId("scatter", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const [count, before] = [field("count").valueAsNumber, recording.bodies.length];
      const onShown = () => {
        if (count > 2 * before || count < before / 2) stage.viewer.camera.frame(crowdBounds());
        stage.viewer.repaint();
      };
      session.ask({ edit: { do: "scatter", count, seed: Math.floor(Math.random() * 2 ** 32) }, onShown });
    });
    field("walks").addEventListener("change", () => {
      const walks = field("walks").checked;
      this.#setUp({ walks }, () => walks && stage.playFromStart());
    });
    byId("flags", HTMLElement).addEventListener("change", () => {
      this.#setUp({
        tickMs: field("tick").valueAsNumber || 0,
        seed: field("seed").value.trim(),
        historyMs: field("history").value === "" ? null : field("history").valueAsNumber,
        zeroGroup: byId("zero-group", HTMLSelectElement).value || null,
        ignoresOtherKeys: field("other-keys").checked,
      });
    });
  }

  /**
   * @param {Partial<Setup>} changes
   * @param {() => void} [onShown]
   */
  #setUp(changes, onShown) {
    const onRefused = (/** @type {string} */ mistake) => {
      notify("mistake", mistake);
      this.showSetup();
    };
    this.#session.ask({ edit: { do: "setUp", setup: { ...this.#session.scene.setup, ...changes } }, onShown, onRefused });
  }

  showSetup() {
    const { walks, tickMs, seed, historyMs, zeroGroup, ignoresOtherKeys } = this.#session.scene.setup;
    field("walks").checked = walks;
    field("tick").value = String(tickMs);
    field("seed").value = seed;
    field("history").value = String(historyMs ?? "");
    field("other-keys").checked = ignoresOtherKeys;
    byId("zero-group", HTMLSelectElement).value = zeroGroup ?? "";
  }

  /** @param {Picture} picture */
  show({ cells, warnings, casts }) {
    if (recording.bodies.length !== this.#bodies) field("count").valueAsNumber = this.#bodies = recording.bodies.length;
    const hits = recording.casts.reduce((sum, cast) => sum + cast.hits, 0);
    byId("score", HTMLElement).replaceChildren(element("b", "", counted(hits, "hit")), ` among ${counted(this.#bodies, "body", "bodies")}`);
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
      input.defaultValue = cells[index][1];
      if (document.activeElement !== input) input.value = input.defaultValue;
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
      const onRefused = (/** @type {string} */ mistake) => {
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
  const [xs, ys] = /** @type {const} */ ([0, 1]).map((axis) => Float64Array.from(recording.bodies, ({ states }) => states[0][axis]).sort());
  // The camera leaves a margin, which a tenth of the crowd may fill.
  const [low, high] = [Math.floor(xs.length * 0.1), Math.floor(xs.length * 0.9)];
  return xs.length > 0 ? [xs[low], ys[low], xs[high], ys[high]] : [0, 0, 0, 0];
}
