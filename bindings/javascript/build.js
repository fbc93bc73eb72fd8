// Builds the package into dist/, and packs it as hitmask-VERSION.tgz. Further arguments go to `cargo build`.

import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const here = fileURLToPath(new URL(".", import.meta.url));
const root = resolve(here, "../..");

/**
 * Gives the program's output if that is piped, or ends the build.
 * @param {string} program
 * @param {string[]} words
 * @param {import("node:child_process").SpawnSyncOptions} options
 */
function run(program, words, options = {}) {
  const { status, stdout, error } = spawnSync(program, words, { cwd: here, stdio: "inherit", ...options });
  if (status === 0) return String(stdout).trim();
  console.error(`\`${[program, ...words].join(" ")}\` failed${error ? `: ${error.message}` : ""}`);
  console.error(`The build needs npm, and Rust with the target ${TARGET}.`);
  process.exit(1);
}

/** @param {string} command */
function npm(command) {
  // On Windows, npm is a batch file, which only a shell starts.
  run(`npm ${command}`, [], { shell: true });
}

function buildModule() {
  const library = run("rustc", ["--print", "target-libdir", "--target", TARGET], { stdio: ["ignore", "pipe", 2] });
  if (!existsSync(library)) run("rustup", ["target", "add", TARGET]);
  run("cargo", ["fetch", "--quiet", "--target", TARGET]);
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const registries = existsSync(sources) ? readdirSync(sources) : [];
  const flags = [
    "-Ctarget-feature=+simd128",
    "-Cstrip=symbols",
    // A judge is called through the table of functions, so JavaScript must be able to add to that.
    "-Clink-arg=--export-table",
    "-Clink-arg=--growable-table",
    // So that panics name no folder of this machine.
    ...registries.map((registry) => `--remap-path-prefix=${join(sources, registry)}=crates`),
  ];
  const built = join(root, "target", "wasm");
  const words = ["build", "--release", "--target", TARGET, "--target-dir", built, "--package", "hitmask-ffi"];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  run("cargo", [...words, ...process.argv.slice(2)], { env });
  return join(built, TARGET, "release", "hitmask_ffi.wasm");
}

const module = buildModule();
npm("ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error");
rmSync(join(here, "dist"), { recursive: true, force: true });
npm("exec -- tsc --project .");
copyFileSync(module, join(here, "dist", "hitmask.wasm"));
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join(root, name), join(here, "dist", name));
npm("pack --silent");
