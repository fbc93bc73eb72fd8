// Asks the engine, which runs in a thread of its own, so that no scene can freeze the page.

import { byId } from "../viewer/dom.js";
import { fromBase64, through } from "./bytes.js";
/** @import { Refusal, Scene, SceneFile, Upload } from "./scene.js" */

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
  /** The mesh that the worker has, which need not go there and back again. @type {SceneFile | undefined} */
  #mesh;

  /** @param {ArrayBuffer} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * One request at a time.
   * @template Answer
   * @param {{scene: Scene, upload?: Upload, [more: string]: unknown}} request
   * @returns {Promise<Answer | Refusal>}
   */
  async ask(request) {
    // A link may hold anything in the place of a scene.
    const { mesh, ...files } = request.scene.files ?? {};
    const omitsMesh = mesh !== undefined && mesh === this.#mesh && !request.upload;
    if (!omitsMesh) this.#mesh = undefined;
    /** @type {Answer | Refusal} */
    const answer = await this.#send(omitsMesh ? { ...request, scene: { ...request.scene, files }, omitsMesh } : request);
    const { scene } = /** @type {{scene?: Scene}} */ (answer);
    if (mesh && scene && !request.upload) [scene.files.mesh, this.#mesh] = [mesh, mesh];
    return answer;
  }

  /**
   * @template Answer
   * @param {object} request
   * @returns {Promise<Answer | Refusal>}
   */
  #send(request) {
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
   * Refuses the request under way, if any. A new engine does as well as the old.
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
    [this.#worker, this.#mesh] = [null, undefined];
  }
}
