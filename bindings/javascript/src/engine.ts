// The one instance of the WebAssembly module, and its memory.

import type { FunctionName } from "./header.js";

export type Call = (...words: (number | bigint)[]) => number;
type Exports = Record<FunctionName | "hitmask_alloc" | "hitmask_dealloc", Call> & {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
};

/** `hitmask.wasm`: its URL, under Node its path, a response with it, its bytes, or the compiled module. */
export type ModuleSource = string | URL | Response | BufferSource | WebAssembly.Module;

/** The module beside this file. Some bundles, such as esbuild's default one, do not know where they are. */
export function moduleUrl(): URL | undefined {
  // Vite and webpack look for just this expression, and copy the file.
  return import.meta.url ? new URL("./hitmask.wasm", import.meta.url) : undefined;
}

/** The C interface. */
export let c: Exports;
/** Room for the arguments of a write to one body, which is too short a call for a frame. */
export let scratch: number;
let view: DataView;
let bytes: Uint8Array;
let loading: Promise<void> | undefined;

export function load(find: () => ModuleSource | Promise<ModuleSource>): Promise<void> {
  loading ??= instantiate(find).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function instantiate(find: () => ModuleSource | Promise<ModuleSource>): Promise<void> {
  let source = await find();
  if (typeof source === "string" || source instanceof URL) source = await fetch(source);
  if (source instanceof Response) {
    if (!source.ok) throw new Error(`cannot load ${source.url || "hitmask.wasm"}: status ${source.status}`);
    source = await source.arrayBuffer();
  }
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  c = (await WebAssembly.instantiate(module)).exports as Exports;
  scratch = c.hitmask_alloc(16) >>> 0;
  look();
}

function look(): void {
  view = new DataView(c.memory.buffer);
  bytes = new Uint8Array(c.memory.buffer);
}

/** The memory. Any call may grow it, which empties the views from before, so keep none. */
export function memory(): DataView {
  if (bytes.length === 0) look();
  return view;
}

export function memoryBytes(): Uint8Array {
  if (bytes.length === 0) look();
  return bytes;
}

interface Block {
  start: number;
  size: number;
}

// Arguments are stacked in one block. One that is outgrown stays until no call can be using it.
let block: Block = { start: 0, size: 0 };
let used = 0;
let depth = 0;
const outgrown: Block[] = [];

/** Runs `work`, and then takes back what it has reserved. Frames nest when a judge calls the package. */
export function frame<T>(work: () => T): T {
  if (c === undefined) throw new Error("hitmask is not loaded: await init() first");
  const blockBefore = block;
  const usedBefore = used;
  depth++;
  try {
    return work();
  } finally {
    used = block === blockBefore ? usedBefore : 0;
    if (--depth === 0 && outgrown.length > 0) {
      for (const { start, size } of outgrown.splice(0)) c.hitmask_dealloc(start, size);
    }
  }
}

/** The address of so many zero bytes, aligned for any row, until the frame ends. */
export function reserve(count: number): number {
  const needed = Math.ceil(Math.max(count, 1) / 8) * 8;
  if (used + needed > block.size) {
    const size = Math.max(2 * (used + needed), 1 << 16);
    const start = size < 2 ** 31 ? c.hitmask_alloc(size) >>> 0 : 0;
    if (start === 0) throw new RangeError(`WebAssembly's memory has no room for ${count} bytes of arguments`);
    outgrown.push(block);
    block = { start, size };
    used = 0;
  }
  const at = block.start + used;
  used += needed;
  memoryBytes().fill(0, at, at + needed);
  return at;
}

/** The pointer, count or code at an address. */
export function word(at: number): number {
  return memory().getUint32(at, true);
}

const decoder = new TextDecoder();

/** The text at an address, up to its zero. */
export function textAt(at: number): string {
  const all = memoryBytes();
  return decoder.decode(all.subarray(at, all.indexOf(0, at)));
}
