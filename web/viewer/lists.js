// Lists of any length, which grow as they are scrolled.

import { element } from "./dom.js";

/** More at once would be slow to build. */
const ROWS_AT_A_TIME = 1000;

/** Presses a list's last button as it comes into sight. */
const listEnds = new IntersectionObserver((entries) => {
  for (const { isIntersecting, target } of entries) {
    if (!target.isConnected) listEnds.unobserve(target);
    else if (isIntersecting && target instanceof HTMLElement) target.click();
  }
});

/**
 * @param {(Node | string)[]} cells
 * @param {() => void} onClick
 */
export function rowButton(cells, onClick) {
  const button = element("button", "row", ...cells);
  button.addEventListener("click", () => onClick());
  return button;
}

/**
 * The first rows, and then a button that replaces itself with the next rows.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} toRow
 * @returns {HTMLElement[]}
 */
export function rows(items, toRow, first = 0) {
  const end = first + ROWS_AT_A_TIME;
  const shown = items.slice(first, end).map((item) => toRow(item));
  if (end >= items.length) return shown;
  const more = element("button", "more", `${(items.length - end).toLocaleString("en")} more`);
  more.addEventListener("click", () => {
    listEnds.unobserve(more);
    more.replaceWith(...rows(items, toRow, end));
  });
  listEnds.observe(more);
  return [...shown, more];
}
