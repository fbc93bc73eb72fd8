// The skills as text: a plain text area, with line numbers and colours painted behind it.

import { byId, element } from "../viewer/dom.js";
import { button } from "./notices.js";
/** @import { Picture, Refusal } from "./scene.js" */
/** @import { Session } from "./session.js" */

/** Pixels, as in the style sheet. */
const LINE_HEIGHT = 18;
/** Pixels, at most, in the fonts of the style sheet. */
const LETTER_WIDTH = 7.5;
/** Typing that pauses this long is a new step to undo. */
const MS_BETWEEN_BURSTS = 1000;
const LONGEST_COLOURED_LINE = 2000;
const TOKENS = /(#.*)|("(?:[^"\\]|\\.)*"|'[^']*')|(^\s*\[[^\],]*\])|((?<![\w.])-?\d[\w.]*|\btrue\b|\bfalse\b)/g;
const TOKEN_CLASSES = ["comment", "string", "title", "number"];

/** @param {string} line */
function coloured(line) {
  /** @type {(Node | string)[]} */
  const parts = [];
  let end = 0;
  for (const { 0: token, index, ...groups } of line.length > LONGEST_COLOURED_LINE ? [] : line.matchAll(TOKENS)) {
    const className = TOKEN_CLASSES.find((_, group) => groups[group + 1]);
    parts.push(line.slice(end, index), element("span", className ?? "", token));
    end = index + token.length;
  }
  return [...parts, line.slice(end)];
}

export class Editor {
  #text = byId("skills-text", HTMLTextAreaElement);
  #mistakes = byId("mistakes", HTMLElement);
  #session;
  /** @type {number[]} */
  #wrongLines = [];
  /** @type {[number, number] | null} */
  #skillLines = null;
  #burst = { lastKey: -Infinity };

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#text.addEventListener("input", () => this.#type());
    this.#text.addEventListener("scroll", () => this.#paint());
    for (const type of ["input", "keyup", "blur"]) this.#text.addEventListener(type, () => this.#scrollHome());
    new ResizeObserver(() => this.#paint()).observe(this.#text);
    session.addEventListener("recheck", () => this.check());
  }

  /** @param {Picture} picture */
  show({ text, lines }) {
    const { draft } = this.#session;
    const isNew = this.#text.value !== (draft ?? text);
    // Painting forces a layout, which a drag on the map can do without.
    if (!isNew && String(lines) === String(this.#skillLines) && this.#text.ariaInvalid === String(draft !== null)) return;
    if (isNew) {
      const { scrollTop } = this.#text;
      Object.assign(this.#text, { value: draft ?? text, scrollTop, scrollLeft: 0 });
    }
    this.#text.ariaLabel = this.#session.scene.files.skills.name;
    this.#skillLines = lines;
    if (draft === null) this.#blame(null);
    else this.#paint();
  }

  /** Has the engine judge a draft that was not just typed. */
  check() {
    const { draft, project } = this.#session;
    // Applying the draft would end the steps that can be redone.
    if (draft !== null) this.#send(draft, { isTrial: project.canRedo });
  }

  /** Brings the skill that is being cast to the top, with the comments over it. */
  scrollToSkill() {
    const lines = this.#text.value.split("\n");
    let first = (this.#skillLines?.[0] ?? 1) - 1;
    while (lines[first - 1]?.startsWith("#")) first--;
    this.#text.scrollTop = first * LINE_HEIGHT;
  }

  #type() {
    const [text, now] = [this.#text.value, performance.now()];
    if (now - this.#burst.lastKey > MS_BETWEEN_BURSTS) this.#burst = { lastKey: now };
    this.#burst.lastKey = now;
    this.#session.setDraft(text, this.#burst);
    this.#send(text, { gesture: this.#burst });
    this.#paint();
  }

  /**
   * @param {string} text
   * @param {{gesture?: object, isTrial?: boolean, addsColumns?: boolean}} how
   */
  #send(text, { addsColumns, ...how }) {
    const judge = (/** @type {Refusal} */ refusal) => text === this.#session.draft && this.#blame(refusal);
    const onShown = () => how.isTrial && judge({ mistake: "This text is not in use yet. Type in it to use it." });
    this.#session.ask({ ...how, edit: { do: "writeSkills", text, addsColumns }, onShown, onRefused: judge });
  }

  /** @param {Refusal | null} refusal Its mistakes have a line each. */
  #blame(refusal) {
    const session = this.#session;
    const prefix = `${session.scene.files.skills.name}: `;
    const mistakes = (refusal?.mistake.split("\n") ?? []).map((message) => {
      const text = message.startsWith(prefix) ? message.slice(prefix.length) : message;
      return { text, line: Number(/^line (\d+)/.exec(text)?.[1]) };
    });
    this.#wrongLines = mistakes.map(({ line }) => line);
    const remedies = element("div", "remedies", button("Back to the last good text", () => session.discardDraft()));
    if (refusal?.missingColumns?.length) {
      const add = () => this.#send(this.#text.value, { addsColumns: true });
      remedies.prepend(button(`Add ${refusal.missingColumns.join(", ")} to the crowd`, add));
    }
    this.#mistakes.replaceChildren(...mistakes.map(({ text, line }) => button(text, () => this.#goTo(line))), ...(refusal ? [remedies] : []));
    this.#text.ariaInvalid = String(refusal !== null);
    // They edit the last good text, which is not the one in sight.
    for (const id of ["dials", "skills"]) byId(id, HTMLElement).inert = refusal !== null;
    this.#paint();
  }

  /** A browser scrolls back only as far as the caret, which leaves the start of every line hidden. */
  #scrollHome() {
    const { value, selectionEnd, clientWidth, scrollLeft } = this.#text;
    if (scrollLeft === 0) return;
    const column = selectionEnd - (value.slice(0, selectionEnd).lastIndexOf("\n") + 1);
    if (document.activeElement !== this.#text || (column + 2) * LETTER_WIDTH < clientWidth) this.#text.scrollLeft = 0;
  }

  /** @param {number} line */
  #goTo(line) {
    if (!line) return;
    const end = this.#text.value.split("\n").slice(0, line).join("\n").length;
    // After the viewer, which takes the focus at each click.
    setTimeout(() => this.#text.focus());
    this.#text.setSelectionRange(end, end);
    this.#text.scrollTop = (line - 3) * LINE_HEIGHT;
  }

  /** Only the lines in sight. */
  #paint() {
    const { value, scrollTop, scrollLeft, clientHeight } = this.#text;
    const first = Math.floor(scrollTop / LINE_HEIGHT);
    const [from, to] = this.#skillLines ?? [0, 0];
    const lines = value.split("\n", first + clientHeight / LINE_HEIGHT + 2).slice(first).map((text, index) => {
      const [number, code] = [first + index + 1, element("code", "", ...coloured(text))];
      code.style.translate = `${-scrollLeft}px`;
      const state = this.#wrongLines.includes(number) ? "wrong" : number >= from && number <= to ? "cast" : "";
      return element("div", state, element("i", "", String(number)), code);
    });
    const paper = byId("paper", HTMLElement);
    paper.replaceChildren(...lines);
    paper.style.translate = `0 ${first * LINE_HEIGHT - scrollTop}px`;
  }
}
