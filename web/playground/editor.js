// The skills as text: a plain text area, with line numbers and colours painted behind it.

import { byId, element } from "../viewer/dom.js";
import { button } from "./notices.js";
/** @import { Session } from "./session.js" */

/** Pixels, as in the style sheet. */
const LINE_HEIGHT = 18;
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
  /** The skills of the scene, as far as the editor has seen them. */
  #known = "";
  /** The texts that were typed and are on their way to the engine. */
  #sent = new Set();
  /** @type {number[]} */
  #wrongLines = [];
  /** @type {[number, number] | null} */
  #skillLines = null;
  #burst = { lastKey: -Infinity };

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#text.addEventListener("input", () => this.#send());
    this.#text.addEventListener("scroll", () => this.#paint());
    new ResizeObserver(() => this.#paint()).observe(this.#text);
  }

  /** The text, if the scene does not have it. */
  get draft() {
    return this.#text.value === this.#session.scene.skills ? null : this.#text.value;
  }

  /** @param {string} text */
  type(text) {
    this.#text.value = text;
    this.#send();
  }

  /** Goes back to the scene's text. */
  revert() {
    const { scrollTop } = this.#text;
    this.#text.value = this.#session.scene.skills;
    this.#text.scrollTop = scrollTop;
    this.#blame("");
  }

  /** @param {[number, number] | null} lines Of the skill that is being cast. */
  show(lines) {
    const { skills } = this.#session.scene;
    if (skills !== this.#known && !this.#sent.has(skills)) this.revert();
    [this.#known, this.#skillLines] = [skills, lines];
    this.#paint();
  }

  /** Brings the skill that is being cast to the top, with the comments over it. */
  scrollToSkill() {
    const lines = this.#text.value.split("\n");
    let first = (this.#skillLines?.[0] ?? 1) - 1;
    while (lines[first - 1]?.startsWith("#")) first--;
    this.#text.scrollTop = first * LINE_HEIGHT;
  }

  #send() {
    const [text, now] = [this.#text.value, performance.now()];
    if (now - this.#burst.lastKey > MS_BETWEEN_BURSTS) this.#burst = { lastKey: now };
    this.#burst.lastKey = now;
    this.#sent.add(text);
    const judge = (/** @type {string} */ mistake) => {
      if (text !== this.#text.value) return;
      this.#sent.clear();
      this.#blame(mistake);
    };
    this.#session.ask({ edit: { do: "writeSkills", text }, gesture: this.#burst, onShown: () => judge(""), onRefused: judge });
    this.#paint();
  }

  /** @param {string} message A line for each mistake. */
  #blame(message) {
    const mistakes = message.split("\n").filter(Boolean).map((text) => ({
      text: text.replace(/^skills\.toml: /, ""),
      line: Number(/^skills\.toml: line (\d+)/.exec(text)?.[1]),
    }));
    this.#wrongLines = mistakes.map(({ line }) => line);
    this.#mistakes.replaceChildren(...mistakes.map(({ text, line }) => button(text, () => this.#goTo(line))));
    this.#text.ariaInvalid = String(mistakes.length > 0);
    // They would write over the text that has the mistake.
    for (const id of ["dials", "skills"]) byId(id, HTMLElement).inert = mistakes.length > 0;
    this.#paint();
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
