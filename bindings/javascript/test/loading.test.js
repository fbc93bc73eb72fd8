import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildSync } from "esbuild";

const here = fileURLToPath(new URL("..", import.meta.url));
const wasm = join(here, "dist", "hitmask.wasm");
const program = (source) => `
  import { init, Skills, Zone } from "hitmask";
  init(${source}).then(() => console.log(new Zone(new Skills()).info().bodies), (error) => console.log(error.code));`;
const node = (...words) => execFileSync(process.execPath, words, { cwd: here, encoding: "utf8" }).trim();

test("init takes a path, or a file's URL, as a string", () => {
  const run = (path) => node("--input-type=module", "--eval", program(JSON.stringify(path)));
  for (const path of [wasm, "dist/hitmask.wasm", pathToFileURL(wasm).href]) assert.equal(run(path), "0");
  assert.equal(run("missing.wasm"), "ENOENT");
});

test("esbuild's bundle for Node finds the module beside it", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "hitmask-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const outfile = join(folder, "server.js");
  const stdin = { contents: program(""), resolveDir: here };
  buildSync({ stdin, bundle: true, platform: "node", outfile, logLevel: "error" });
  copyFileSync(wasm, join(folder, "hitmask.wasm"));
  assert.equal(node(outfile), "0");
});
