// Runs the command on files in a scratch folder, and opens what it draws in a browser.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { Viewer } from "../viewer/viewer.js" */

const MANIFEST = fileURLToPath(new URL("../../crates/cli/Cargo.toml", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "hitmask-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * Runs the command that HITMASK names, or else builds it.
 * @param {string[]} args
 */
export function hitmask(...args) {
  if (process.env.HITMASK) return execFileSync(process.env.HITMASK, args, { encoding: "utf8" });
  const cargo = ["run", "--quiet", "--manifest-path", MANIFEST, "--bin", "hitmask", "--"];
  return execFileSync("cargo", [...cargo, ...args], { encoding: "utf8" });
}

/**
 * Writes the inputs, and returns the flags that name them.
 * @param {Record<string, string>} files By flag.
 */
export function inputs(files) {
  const folder = mkdtempSync(join(scratch, "in-"));
  return Object.entries(files).flatMap(([flag, text]) => {
    const path = join(folder, flag === "skills" ? "skills.toml" : `${flag}.csv`);
    writeFileSync(path, text);
    return [`--${flag}`, path];
  });
}

/** Whether BROWSER asks for Firefox in place of Chromium. */
export const IS_FIREFOX = process.env.BROWSER === "firefox";

/**
 * @param {string} program
 * @param {string} variable Of the environment, which may name another.
 */
function locate(program, variable) {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program));
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error(`Put ${program} on the PATH, or set ${variable} to a browser.`);
  return found;
}

export function launch() {
  if (IS_FIREFOX) {
    // Playwright cannot reduce the motion of one page of a stock Firefox.
    const firefoxUserPrefs = { "ui.prefersReducedMotion": 1 };
    return firefox.launch({ channel: "moz-firefox", executablePath: locate("firefox-esr", "FIREFOX"), firefoxUserPrefs });
  }
  const executablePath = locate("chromium", "CHROMIUM");
  return chromium.launch({
    executablePath,
    // Chromium refuses to start as root with its sandbox.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/**
 * Draws a page and opens it. `complaints` gathers errors, dialogs and requests from then on.
 * @param {Browser} browser
 * @param {string[]} flags
 * @param {BrowserContextOptions} device
 */
export async function open(browser, flags, device = {}) {
  const file = join(mkdtempSync(join(scratch, "out-")), "page.html");
  hitmask("draw", ...flags, "--out", file);
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, ...device });
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(dialog.message()));
  page.on("request", (request) => request.url().startsWith(url) || request.url().startsWith("data:") || complaints.push(request.url()));
  await page.goto(url);
  return { page, complaints };
}

/**
 * The page's map, once it has been painted.
 * @param {Page} page
 */
export function paintedMap(page) {
  return page.evaluateHandle(async () => {
    await new Promise(requestAnimationFrame);
    return /** @type {Viewer} */ (Reflect.get(globalThis, "hitmaskViewer")).map;
  });
}

/**
 * Moves the mouse to a point of the world, and returns the text of the card that opens, if any.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 */
export async function pointAt(page, x, y) {
  const map = await paintedMap(page);
  const pixel = await map.evaluate(({ camera }, at) => [camera.column(at.x), camera.row(at.y)], { x, y });
  await page.locator("#map").hover({ position: { x: pixel[0], y: pixel[1] } });
  const card = page.locator("#card");
  return (await card.isVisible()) ? card.innerText() : null;
}

/** 10,000 bodies, of which a tenth walk, under 300 casts. */
export function throng() {
  // Multiples of irrational numbers scatter evenly, and the same on every run.
  const place = (/** @type {number} */ n) => [(n * 0.7548776662) % 1, (n * 0.569840291) % 1].map((part) => part * 200);
  /** @type {(count: number, row: (n: number) => (string | number)[]) => string} */
  const table = (count, row) => Array.from({ length: count }, (_, n) => row(n).join()).join("\n");
  const walk = (/** @type {number} */ n) => {
    const [body, step] = [(n % 1000) * 10, Math.floor(n / 1000) + 1];
    return [step * 150, body, place(body)[0] + step * 0.3, place(body)[1]];
  };
  const skill = (/** @type {number} */ n) => ["cone", "bolt", "wave"][n % 3];
  return inputs({
    crowd: `id,x,y,radius\n${table(10000, (n) => [n, ...place(n), 0.5])}`,
    moves: `time_ms,id,x,y\n${table(20000, walk)}`,
    casts: `skill,x,y,time_ms,facing_deg\n${table(300, (n) => [skill(n), ...place(n + 0.5), n * 10, n * 37])}`,
    skills: `
      cone = { shape = "sector", radius = 8, angle_deg = 70 }
      bolt = { shape = "circle", radius = 0.5, motion = "straight", speed = 30, range = 30 }
      wave = { shape = "circle", radius = 7, motion = "expand", speed = 10 }`,
  });
}
