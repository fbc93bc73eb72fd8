// The engine's own thread. Its first message is the module, and each later one a request.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => number} answer
 * @property {() => number} answer_length
 */

/** @type {Exports} */
let engine;

addEventListener("message", ({ data }) => {
  if (typeof data !== "string") {
    engine = /** @type {Exports} */ (new WebAssembly.Instance(new WebAssembly.Module(data)).exports);
    return;
  }
  // Each call may grow the memory, so its buffer is fetched afterwards. Addresses have no sign.
  const request = new TextEncoder().encode(data);
  const start = engine.reserve(request.length) >>> 0;
  new Uint8Array(engine.memory.buffer).set(request, start);
  const [answer, length] = [engine.answer() >>> 0, engine.answer_length()];
  postMessage(new TextDecoder().decode(new Uint8Array(engine.memory.buffer, answer, length)));
});
