/// <reference lib="esnext.disposable" preserve="true" />

import { load, type ModuleSource, moduleUrl } from "./engine.js";

export { slotOf } from "./answers.js";
export type { Answer, Ending, EventKind, ExitReason, Field, NameKind, Order, Reason, Shape, Status } from "./codes.js";
export type { ModuleSource } from "./engine.js";
export { type BadRow, HitmaskError } from "./error.js";
export type { PackedEvents } from "./events.js";
export { WallMap, wallsAroundTiles } from "./map.js";
export { type LoadOptions, type SkillInfo, Skills } from "./skills.js";
export type * from "./types.js";
export { type RestoreOptions, Zone } from "./zone.js";

// It is known only while a classic script first runs.
const script = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;

/**
 * Loads the WebAssembly module, by default from beside this file or its bundle. Once that has worked, further calls do
 * nothing.
 */
export function init(source?: ModuleSource): Promise<void> {
  return load(() => source ?? moduleUrl() ?? (script?.src ? new URL("hitmask.wasm", script.src) : "hitmask.wasm"));
}
