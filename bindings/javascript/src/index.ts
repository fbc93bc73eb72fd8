/// <reference lib="esnext.disposable" preserve="true" />

import { load, MODULE_URL, type ModuleSource } from "./engine.js";

export { slotOf } from "./answers.js";
export type { Answer, Ending, EventKind, ExitReason, Field, NameKind, Order, Reason, Shape, Status } from "./codes.js";
export type { ModuleSource } from "./engine.js";
export { type BadRow, HitmaskError } from "./error.js";
export { WallMap, wallsAroundTiles } from "./map.js";
export { type LoadOptions, type SkillInfo, Skills } from "./skills.js";
export type * from "./types.js";
export { type RestoreOptions, Zone } from "./zone.js";

/** Loads the WebAssembly module, by default from beside this file. Once that has worked, further calls do nothing. */
export function init(source: ModuleSource = MODULE_URL): Promise<void> {
  return load(() => source);
}
