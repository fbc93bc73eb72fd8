// Keeps the work in the browser, so that a reload loses nothing.

import { notify } from "./notices.js";
import { latestWithin } from "./scene.js";
/** @import { Scene } from "./scene.js" */

/** @typedef {{scene: Scene, past: Scene[], future: Scene[]}} Work */
/**
 * @typedef {object} Desk
 * @property {[x: number, y: number, scale: number]} camera
 * @property {number} cast
 * @property {number | null} time Unless it is playing.
 * @property {string | null} draft Skills with a mistake in them.
 */

/** Each save writes all of it again, so less is kept than in the page. */
const CHARACTERS_OF_SAVED_UNDO = 1e6;
const MOST_SAVED_STEPS = 30;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** The scene may be large, and goes into IndexedDB. The desk is small, and is saved as the page closes. */
export class Locker {
  #key;
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {Work | null} */
  #unsaved = null;
  #isSaving = false;
  #hasWarned = false;

  /** @param {string} opening Names the scene that the page was written with. */
  constructor(opening) {
    this.#key = `hitmask playground ${opening} ${location.pathname}`;
  }

  /** @returns {Promise<{work?: Work, desk?: Desk}>} */
  async open() {
    try {
      const request = indexedDB.open("hitmask playground");
      request.onupgradeneeded = () => request.result.createObjectStore("work");
      this.#database = await outcome(request);
      const work = await outcome(this.#database.transaction("work").objectStore("work").get(this.#key));
      return { work, desk: JSON.parse(localStorage.getItem(this.#key) ?? "null") ?? undefined };
    } catch {
      return {};
    }
  }

  get isSaved() {
    return !this.#isSaving;
  }

  /** @param {Work} work */
  async keepWork({ scene, past, future }) {
    const some = (/** @type {Scene[]} */ scenes) => latestWithin(scenes.slice(-MOST_SAVED_STEPS), CHARACTERS_OF_SAVED_UNDO);
    this.#unsaved = { scene, past: some(past), future: some(future) };
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      while (this.#unsaved) await this.#write(this.#unsaved);
    } catch {
      if (!this.#hasWarned) notify("mistake", "This browser will not keep the scene. Save its files before you leave.");
      this.#hasWarned = true;
    }
    this.#isSaving = false;
  }

  /** @param {Work} work */
  #write(work) {
    this.#unsaved = null;
    return new Promise((resolve, reject) => {
      if (!this.#database) return reject(new Error("There is no database."));
      const transaction = this.#database.transaction("work", "readwrite");
      [transaction.oncomplete, transaction.onabort] = [resolve, reject];
      transaction.objectStore("work").put(work, this.#key);
      transaction.commit();
    });
  }

  /** @param {Desk} desk */
  keepDesk(desk) {
    try {
      localStorage.setItem(this.#key, JSON.stringify(desk));
    } catch {
      // The page is closing, so there is nobody to tell.
    }
  }
}
