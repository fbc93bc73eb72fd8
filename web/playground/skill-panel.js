// The skills to choose from, and the sliders of the chosen one.

import { byId, element } from "../viewer/dom.js";
import { button, notify } from "./notices.js";
/** @import { Dial, Picture, Refusal } from "./scene.js" */
/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */

export class SkillPanel {
  #session;
  #stage;
  #onChosen;
  /** What the buttons and the sliders were built for. They are kept while it holds, and so is the focus. */
  #built = { skills: "", dials: "" };
  /** @type {((dial: Dial) => void)[]} */
  #setDials = [];

  /**
   * @param {Session} session
   * @param {Stage} stage
   * @param {() => void} onChosen
   */
  constructor(session, stage, onChosen) {
    this.#session = session;
    this.#stage = stage;
    this.#onChosen = onChosen;
  }

  /** @param {Picture} picture */
  show({ skills, dials, casts, cast }) {
    const chosen = cast === null ? null : casts[cast].skill;
    const wanted = { skills: JSON.stringify(skills), dials: JSON.stringify([chosen, dials.map(({ skill, key }) => [skill, key])]) };
    const [list, board] = [byId("skills", HTMLElement), byId("dials", HTMLElement)];
    if (wanted.skills !== this.#built.skills) {
      const ordered = [...skills].sort((a, b) => Number(a.isStartedByAnother) - Number(b.isStartedByAnother));
      list.replaceChildren(...ordered.map(({ name, isStartedByAnother }) => {
        return Object.assign(button(name, () => this.#choose(name)), { className: isStartedByAnother ? "quiet" : "" });
      }));
    }
    for (const choice of list.children) choice.ariaPressed = String(choice.textContent === chosen);
    if (wanted.dials !== this.#built.dials) {
      const rows = dials.map((dial) => this.#slider(dial, dial.skill === chosen ? dial.key : `${dial.skill} ${dial.key}`));
      board.replaceChildren(...rows.flatMap(({ cells }) => cells));
      this.#setDials = rows.map(({ set }) => set);
    }
    dials.forEach((dial, index) => this.#setDials[index](dial));
    this.#built = wanted;
  }

  /** @param {string} skill */
  #choose(skill) {
    const [session, { picture, viewer }] = [this.#session, this.#stage];
    if (picture.cast === null) session.ask({ edit: { do: "addCast", at: [viewer.camera.x, viewer.camera.y], toward: null, like: 0 } });
    session.ask({ edit: { do: "useSkill", row: picture.cast ?? 0, skill }, onShown: this.#onChosen });
  }

  /**
   * @param {Dial} dial
   * @param {string} name
   */
  #slider({ skill, key }, name) {
    const slider = Object.assign(element("input", ""), { type: "range", ariaLabel: name });
    const field = Object.assign(element("input", ""), { type: "number", step: "any", ariaLabel: `${name}, exactly` });
    /** @type {object | undefined} */
    let gesture;
    let [isKeyHeld, shown] = [false, NaN];
    /** @param {number} value */
    const turn = (value) => {
      const onRefused = (/** @type {Refusal} */ { mistake }) => {
        notify("mistake", mistake);
        field.valueAsNumber = shown;
        if (!gesture) slider.valueAsNumber = shown;
      };
      this.#session.ask({ edit: { do: "turnDial", skill, key, value }, gesture, onRefused });
    };
    const letGo = () => {
      if (!gesture) return;
      gesture = undefined;
      this.#stage.release();
      // For the slider's scale, which has been kept still.
      this.#session.ask({});
    };
    slider.addEventListener("input", () => {
      gesture ??= {};
      this.#stage.hold();
      field.value = slider.value;
      turn(slider.valueAsNumber);
    });
    field.addEventListener("change", () => {
      if (isKeyHeld) gesture ??= {};
      if (Number.isFinite(field.valueAsNumber)) turn(field.valueAsNumber);
      else field.valueAsNumber = shown;
    });
    // A held arrow is one gesture, although each repeat of it counts as a change.
    slider.addEventListener("change", () => isKeyHeld || letGo());
    for (const control of [slider, field]) {
      control.addEventListener("keydown", (event) => (isKeyHeld = /^(Arrow|Page)/.test(event.key)));
      for (const type of ["keyup", "pointerup", "pointercancel", "blur"]) {
        control.addEventListener(type, () => {
          isKeyHeld = false;
          letGo();
        });
      }
    }
    /** @param {Dial} dial */
    const set = ({ value, min, max, step }) => {
      const isNew = value !== shown;
      shown = value;
      if (gesture) return;
      // Its scale stays while the value is well within it, or the knob would jump from under the hand.
      const fits = slider.max !== "" && value >= Number(slider.min) && value < Number(slider.max) && value > Number(slider.max) / 20;
      if (!fits) Object.assign(slider, { min, max, step });
      slider.valueAsNumber = value;
      if (isNew || document.activeElement !== field) field.valueAsNumber = value;
    };
    return { cells: [Object.assign(element("span", "", name), { title: name }), slider, field], set };
  }
}
