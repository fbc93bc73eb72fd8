// What one tab remembers over a reload: which project it has open, and how it looks at that.

/** @import { Page } from "./library.js" */

/**
 * @typedef {object} TabMemory
 * @property {string | undefined} id Of the project.
 * @property {[x: number, y: number, scale: number]} camera
 * @property {number} cast
 * @property {number | null} time Unless it is playing.
 */

const memoryKey = (/** @type {Page} */ { path, hash }) => `hitmask tab ${hash} ${path}`;

/**
 * @param {Page} page
 * @returns {TabMemory | null}
 */
export function recall(page) {
  try {
    return JSON.parse(sessionStorage.getItem(memoryKey(page)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Page} page
 * @param {TabMemory} memory
 */
export function remember(page, memory) {
  try {
    sessionStorage.setItem(memoryKey(page), JSON.stringify(memory));
  } catch {
    // No work is lost: the tab then opens the last project that was changed.
  }
}
