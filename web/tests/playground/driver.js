// Writes playgrounds, opens them in a browser, and works them as a user does.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { IS_FIREFOX, hitmask, inputs } from "../harness.js";
/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @import { Viewer } from "../../viewer/viewer.js" */
/** @import { Point } from "../../playground/scene.js" */
/** @import { Session } from "../../playground/session.js" */
/** @import { Library } from "../../playground/library.js" */

/** @typedef {{hitmaskViewer: Viewer, hitmaskSession: Session, hitmaskLibrary: Library}} Globals */

const scratch = mkdtempSync(join(tmpdir(), "hitmask-playground-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * Returns the page's address. Its engine is the one that HITMASK_ENGINE names, or else the committed one.
 * @param {string[]} flags
 */
export function writePlayground(...flags) {
  const file = join(mkdtempSync(join(scratch, "out-")), "playground.html");
  hitmask("playground", ...flags, "--out", file);
  if (process.env.HITMASK_ENGINE) {
    const engine = readFileSync(process.env.HITMASK_ENGINE, "base64");
    writeFileSync(file, readFileSync(file, "utf8").replace(/(?<=id="engine">)[^<]+/, engine));
  }
  return pathToFileURL(file).href;
}

/** A cone that holds `near` alone. */
export const DUEL = inputs({
  crowd: "id,x,y,radius\nhero,0,0,0.4\nnear,3,0.9,0.4\nfar,8,-1,0.4\nside,0,4,0.4",
  skills: '[cone]\nshape = "sector"\nradius = 6\nangle_deg = 60\nwalls = "block"\n',
  casts: "skill,caster,x,y,toward_x,toward_y\ncone,hero,0,0,4.5,0",
});

export class Driver {
  /** Errors, dialogs and requests. @type {string[]} */
  complaints = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("console", (message) => this.complaints.push(message.text()));
    page.on("pageerror", (error) => this.complaints.push(error.stack ?? error.message));
    page.on("dialog", (dialog) => this.complaints.push(dialog.message()));
    page.on("request", (request) => /^(data:|blob:|file:.*playground\.html)/.test(request.url()) || this.complaints.push(request.url()));
  }

  /**
   * In a browser profile of its own, and with time at rest unless the device says otherwise.
   * @param {Browser} browser
   * @param {string} url
   * @param {BrowserContextOptions} [device]
   */
  static async open(browser, url, device) {
    const profile = await browser.newContext({ viewport: { width: 1440, height: 860 }, reducedMotion: IS_FIREFOX ? undefined : "reduce", ...device });
    profile.setDefaultTimeout(30_000);
    return new Driver(await profile.newPage()).go(url);
  }

  /**
   * As `open`, until the test ends. The page must have had no complaints by then.
   * @param {TestContext} context
   * @param {Parameters<typeof Driver.open>} args
   */
  static async visit(context, ...args) {
    const driver = await Driver.open(...args);
    context.after(async () => {
      await driver.page.context().close();
      assert.deepEqual(driver.complaints, []);
    });
    return driver;
  }

  /** @param {string} url */
  async go(url) {
    await this.page.goto(url);
    await this.settle();
    return this;
  }

  /** @param {string} url */
  async newTab(url) {
    return new Driver(await this.page.context().newPage()).go(url);
  }

  get text() {
    return this.page.locator("#skills-text");
  }

  /** @param {string} text */
  async type(text) {
    await this.text.fill(text);
    await this.settle();
  }

  /**
   * Types over a field's value. In a stock Firefox, Playwright's `fill` adds to the value instead.
   * @param {Locator} field
   * @param {string} text
   */
  async overtype(field, text) {
    await field.press("ControlOrMeta+a");
    await this.page.keyboard.type(text);
  }

  /** @param {string} kind */
  async file(kind) {
    return (await this.scene()).files[kind]?.text ?? "";
  }

  /** @param {number} index In the list of scenes, which has the latest first. */
  async openScene(index) {
    await this.page.locator("#scenes").click();
    await this.page.locator(".entries > div > :first-child").nth(index).click();
    await this.page.locator("dialog").waitFor({ state: "hidden" });
    await this.settle();
  }

  /**
   * Sends the events of fingers, which works in every browser.
   * @param {["down" | "move" | "up", finger: number, Point][]} steps With pixels of the window.
   */
  async touch(...steps) {
    await this.page.evaluate((steps) => {
      for (const [type, pointerId, [clientX, clientY]] of steps) {
        document.getElementById("map")?.dispatchEvent(new PointerEvent(`pointer${type}`, { pointerId, pointerType: "touch", clientX, clientY, bubbles: true }));
      }
    }, steps);
    await this.settle();
  }

  /**
   * Waits until the engine has answered and all is painted and kept, and then reads the page.
   * @template T, Arg
   * @param {(globals: Globals, arg: Arg) => T} read
   * @param {Arg} [arg]
   * @returns {Promise<T>}
   */
  async read(read, arg) {
    await this.page.waitForFunction(() => Reflect.get(globalThis, "hitmaskSession")?.isSettled && Reflect.get(globalThis, "hitmaskLibrary").isIdle);
    return this.page.evaluate(`new Promise(requestAnimationFrame).then(() => (${read})(globalThis, ${JSON.stringify(arg)}))`);
  }

  settle() {
    return this.read(() => {});
  }

  scene() {
    return this.read(({ hitmaskSession }) => hitmaskSession.scene);
  }

  /** The ids of the bodies that are drawn as hit now. */
  hits() {
    return this.read(({ hitmaskSession, hitmaskViewer: { map } }) => {
      const bodies = hitmaskSession.picture?.replay.bodies ?? [];
      return bodies.filter((_, body) => map.markOf(body) === 0).map(({ id }) => id).sort();
    });
  }

  /**
   * The pixel of the window at which a point of the world is drawn.
   * @param {Point} point
   * @returns {Promise<Point>}
   */
  pixel(point) {
    return this.read(({ hitmaskViewer: { camera } }, [x, y]) => {
      const box = document.getElementById("map")?.getBoundingClientRect() ?? new DOMRect();
      return [box.left + camera.column(x), box.top + camera.row(y)];
    }, point);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  async drag(from, to, letsGo = true) {
    const [{ mouse }, start, end] = [this.page, await this.pixel(from), await this.pixel(to)];
    await mouse.move(...start);
    await mouse.down();
    await mouse.move(...end, { steps: 4 });
    if (letsGo) await mouse.up();
  }

  /** @param {Point} point */
  async click(point) {
    await this.page.mouse.click(...(await this.pixel(point)));
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /**
   * Drops files on the page, and returns the message that follows.
   * @param {Record<string, string | Buffer>} contents
   */
  async drop(contents) {
    const files = Object.entries(contents).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of files) dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      document.querySelector("dialog")?.close();
      document.getElementById("notice")?.replaceChildren();
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, files);
    return this.notice();
  }

  notice() {
    return this.page.locator("#notice p, dialog[open] .mistake", { hasNotText: "Replaying…" }).innerText();
  }

  /** Downloads the scene's files. */
  async save() {
    const [{ page }, folder] = [this, mkdtempSync(join(scratch, "saved-"))];
    // Playwright sees no download of a blob in a stock Firefox, so there each link's blob is read.
    const blobs = await page.evaluateHandle(() => {
      const [{ createObjectURL }, blobs] = [URL, new Map()];
      URL.createObjectURL = (blob) => {
        const url = createObjectURL(blob);
        blobs.set(url, blob);
        return url;
      };
      return blobs;
    });
    await page.locator("#save").click();
    await page.locator("dialog[open]").waitFor();
    const command = await page.getByLabel("command", { exact: true }).inputValue();
    for (const link of await page.locator("dialog a").all()) {
      if (IS_FIREFOX) {
        const [name, url] = [await link.getAttribute("download"), await link.getAttribute("href")];
        const bytes = await blobs.evaluate(async (blobs, url) => new Uint8Array(await blobs.get(url).arrayBuffer()).join(), url);
        writeFileSync(join(folder, name ?? ""), Uint8Array.from(bytes.split(","), Number));
        continue;
      }
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      await download.saveAs(join(folder, download.suggestedFilename()));
    }
    await this.press("Close");
    return { folder, command, read: (/** @type {string} */ name) => readFileSync(join(folder, name)) };
  }

  /** Saves the files and runs the command that the page gives. Its hits must be the page's. */
  async assertFilesGiveTheSameHits() {
    const shown = await this.read(({ hitmaskSession: { picture } }) =>
      (picture?.replay.casts ?? []).map(({ label, hits, findings }) => {
        const own = findings.filter(([, mark]) => mark === 0);
        return { label, hits, own: own.map(([body, , , time]) => ({ id: picture?.replay.bodies[body].id, time })) };
      }),
    );
    const { folder, command } = await this.save();
    const words = command.replaceAll("'", "").split(" ").slice(1).map((word) => (/\.(csv|toml|txt|obj)$/.test(word) ? join(folder, word) : word));
    const rows = hitmask(...words, "--format", "csv").trim().split("\n").map((row) => row.split(","));
    const run = rows.filter(([, , , event]) => event === "hit");
    assert.ok(run.length > 0);
    assert.equal(shown.reduce((sum, { hits }) => sum + hits, 0), run.length);
    for (const { label, own } of shown) {
      const ofCast = run.filter(([cast]) => cast === label);
      assert.deepEqual(new Set(own.map(({ id }) => id)), new Set(ofCast.map(([, id]) => id)));
      for (const { id, time } of own) {
        assert.ok(ofCast.some((row) => row[1] === id && Math.abs(Number(row[2]) - time) < 1e-3), `${id} at ${time} ms`);
      }
    }
  }
}
