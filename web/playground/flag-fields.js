// A field for each flag of `hitmask run` that the engine has.

import { element } from "../viewer/dom.js";
/** @import { Flag, Flags } from "./scene.js" */

/** @param {Flag} flag */
function flagControl({ choices, hint, repeats }) {
  if (choices.length > 0) return element("select", "", ...["", ...choices].map((choice) => element("option", "", choice)));
  const control = repeats ? Object.assign(element("textarea", ""), { rows: 2, wrap: "off", title: "One value on each line" }) : element("input", "");
  return Object.assign(control, { placeholder: hint, spellcheck: false, autocapitalize: "off" });
}

export class FlagFields {
  #fields;

  /** @param {Flag[]} flags */
  constructor(flags) {
    this.#fields = flags.map((flag) => ({ flag, control: Object.assign(flagControl(flag), { ariaLabel: `--${flag.name}` }) }));
    this.element = element("div", "fields", ...this.#fields.map(({ flag, control }) => element("label", "", element("span", "", `--${flag.name}`), control)));
  }

  /** @param {Flags} flags */
  show(flags) {
    for (const { flag, control } of this.#fields) control.value = (flags[flag.name] ?? []).join("\n");
  }

  /** @returns {Flags} */
  read() {
    const given = this.#fields.map(({ flag, control }) => {
      // A comment's prefix may end in a space.
      const values = control.value.split("\n").map((value) => (flag.repeats ? value : value.trim()));
      return /** @type {const} */ ([flag.name, values.filter((value) => value.trim())]);
    });
    return Object.fromEntries(given.filter(([, values]) => values.length > 0));
  }

  /**
   * The flags that a message advises with a value, each with a function that fills in its field.
   * @param {string} message
   */
  advisedBy(message) {
    const advice = new Map();
    for (const [words, name, quoted, bare] of message.matchAll(/--([a-z-]+)[ =](?:'([^']*)'|([^\s,;]+(?:,-?\d+(?:\.\d+)?)*))/g)) {
      const [field, value] = [this.#fields.find(({ flag }) => flag.name === name), quoted ?? bare];
      if (!field || /NAME|HEADING|:$/.test(value)) continue;
      const { flag, control } = field;
      const fits = flag.choices.length > 0 ? flag.choices.includes(value) : flag.repeats || /\d|^all$/.test(value);
      if (!fits || control.value.split("\n").includes(value)) continue;
      advice.set(words, () => (control.value = flag.repeats && control.value ? `${control.value}\n${value}` : value));
    }
    return /** @type {[words: string, follow: () => void][]} */ ([...advice]);
  }
}
