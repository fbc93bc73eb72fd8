// The package under Node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { load, type ModuleSource, moduleUrl } from "./engine.js";

export * from "./index.js";

export function init(given?: ModuleSource): Promise<void> {
  return load(() => {
    let source = given ?? moduleUrl() ?? join(__dirname, "hitmask.wasm");
    // A scheme has at least two letters, unlike a drive of Windows.
    if (typeof source === "string" && /^[a-z]{2,}:/i.test(source)) source = new URL(source);
    if (typeof source === "string" || (source instanceof URL && source.protocol === "file:")) return readFile(source);
    return source;
  });
}
