// The package under Node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";
import { load, MODULE_URL, type ModuleSource } from "./engine.js";

export * from "./index.js";

export function init(source: ModuleSource = MODULE_URL): Promise<void> {
  return load(() => (source instanceof URL && source.protocol === "file:" ? readFile(source) : source));
}
