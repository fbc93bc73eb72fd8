// The one message that stands over the map.

import { byId, element } from "../viewer/dom.js";

const MS_OF_NEWS = 6000;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let fadingOut;

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(label, onClick) {
  const made = element("button", "", label);
  made.addEventListener("click", () => onClick());
  return made;
}

/**
 * News goes by itself. A report or a mistake stays until it is closed or the scene changes.
 * @param {"news" | "report" | "mistake"} kind
 * @param {string} text
 * @param {HTMLElement[]} choices
 */
export function notify(kind, text, ...choices) {
  const [notice, close] = [byId("notice", HTMLElement), button("×", dismiss)];
  close.ariaLabel = "Close this message";
  notice.replaceChildren(element("p", "", text), ...choices, close);
  notice.className = kind;
  notice.hidden = false;
  clearTimeout(fadingOut);
  if (kind === "news" && choices.length === 0) fadingOut = setTimeout(dismiss, MS_OF_NEWS + 30 * text.length);
}

export function dismiss() {
  byId("notice", HTMLElement).hidden = true;
}
