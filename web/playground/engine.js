// Asks the engine, which runs in a thread of its own, so that no scene can freeze the page.

import { byId } from "../viewer/dom.js";
import { fromBase64, through } from "./bytes.js";
/** @import { Refusal } from "./scene.js" */

const MOST_SECONDS = 30;

/** The bytes of the WebAssembly module. */
export async function unpackEngine() {
  const packed = fromBase64(byId("engine", HTMLScriptElement).text);
  return (await through(packed, new DecompressionStream("gzip"))).arrayBuffer();
}

export class Engine {
  #module;
  #script = URL.createObjectURL(new Blob([byId("worker", HTMLScriptElement).text], { type: "text/javascript" }));
  /** @type {Worker | null} */
  #worker = null;
  /** Ends the request under way. @type {((mistake: string) => void) | null} */
  #giveUp = null;

  /** @param {ArrayBuffer} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * One request at a time.
   * @template Answer
   * @param {object} request
   * @returns {Promise<Answer | Refusal>}
   */
  ask(request) {
    if (!this.#worker) {
      this.#worker = new Worker(this.#script);
      this.#worker.postMessage(this.#module);
    }
    const worker = this.#worker;
    return new Promise((resolve) => {
      const tooLong = `The replay takes more than the playground's limit of ${MOST_SECONDS} seconds. Use hitmask run for it.`;
      const timer = setTimeout(() => this.stop(tooLong), MOST_SECONDS * 1000);
      /** @param {Answer | Refusal} answer */
      const end = (answer) => {
        clearTimeout(timer);
        this.#giveUp = null;
        resolve(answer);
      };
      this.#giveUp = (mistake) => end({ mistake });
      worker.onmessage = ({ data }) => end(JSON.parse(data));
      worker.onerror = (event) => {
        event.preventDefault();
        this.stop(`The engine gave up, perhaps for lack of memory (${event.message}).`);
      };
      worker.postMessage(JSON.stringify(request));
    });
  }

  /**
   * Refuses the request under way, if any. The engine keeps nothing, so a new one does as well.
   * @param {string} why
   */
  stop(why) {
    if (!this.#giveUp) return;
    this.close();
    this.#giveUp(why);
  }

  /** Ends its thread, until it is asked again. */
  close() {
    this.#worker?.terminate();
    this.#worker = null;
  }
}
