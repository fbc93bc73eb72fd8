import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../harness.js";
import { DUEL, Driver, writePlayground } from "./driver.js";
/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions } from "playwright-core" */

const [opening, duel] = [writePlayground(), writePlayground(...DUEL)];
const browser = await launch();
after(() => browser.close());

/**
 * The duel, at rest, with all of it in sight.
 * @param {TestContext} context
 * @param {BrowserContextOptions} [device]
 */
async function visitDuel(context, device) {
  const driver = await Driver.open(browser, duel, { reducedMotion: "reduce", ...device });
  context.after(() => driver.close());
  await driver.read(({ hitmaskViewer }) => {
    hitmaskViewer.camera.frame([-2, -4, 10, 5]);
    hitmaskViewer.repaint();
  });
  return driver;
}

test("it opens playing, and a hit shows with nothing done", async (context) => {
  const driver = await Driver.open(browser, opening);
  context.after(() => driver.close());
  const { page } = driver;
  for (let tries = 0; (await driver.hits()).length === 0; tries++) assert.ok(tries < 500);
  assert.equal(await page.locator("#play").innerText(), "Pause");
  // The caster stands still, and its card stays open in play.
  await page.mouse.move(...(await driver.pixel([0, 0])));
  await driver.settle();
  assert.match(await page.locator("#card").innerText(), /hero[^]*caster/);

  await driver.press("Pause");
  await page.locator("#time").fill("0");
  assert.deepEqual(await driver.hits(), []);
  await page.locator("#time").fill("500");
  const early = await driver.hits();
  await page.locator("#time").fill("2500");
  assert.ok(early.length > 0 && (await driver.hits()).length > early.length);

  await driver.press("chain_heal");
  await page.getByRole("slider", { name: "hop_range" }).waitFor();
  await driver.assertFilesGiveTheSameHits();
});

test("hits follow the aim, the caster, a body and a handle before they are let go", async (context) => {
  const driver = await visitDuel(context);
  assert.deepEqual(await driver.hits(), ["near"]);
  /** @type {[[number, number], [number, number], string[]][]} */
  const drags = [
    [[4.5, 0], [-0.5, 2.5], ["side"]],
    [[0, 0], [4, -0.5], ["far"]],
    [[8, -1], [4, -1.2], ["far", "near"]],
    [[6, 0], [9, 0], ["far", "near"]],
    [[5.196, 3], [-1, 5], ["near", "side"]],
  ];
  for (const [from, to, hits] of drags) {
    if (from[0] === 0) await driver.drag([4.5, 0], [9, -2]);
    await driver.drag(from, to, false);
    assert.deepEqual(await driver.hits(), hits);
    await driver.page.mouse.up();
    await driver.press("Undo");
    if (from[0] === 0) await driver.press("Undo");
    assert.deepEqual(await driver.hits(), ["near"]);
  }
  await driver.press("Redo");
  assert.match((await driver.scene()).skills, /angle_deg = 20\d\n/);
  assert.equal(await driver.page.locator("#skills-text").inputValue(), (await driver.scene()).skills);
});

test("walls, bodies and casters are added, dragged and removed", async (context) => {
  const driver = await visitDuel(context);
  await driver.press("+ Wall");
  await driver.drag([1.5, 0.1], [1.5, 2.5]);
  assert.deepEqual(await driver.hits(), []);
  await driver.press("Move");
  await driver.page.mouse.move(...(await driver.pixel([3, 0.9])));
  assert.match(await driver.page.locator("#card").innerText(), /near[^]*wall/);
  await driver.drag([1.5, 0.1], [1.5, 1.2]);
  assert.deepEqual(await driver.hits(), ["near"]);
  await driver.drag([1.5, 1.9], [1.5, 0.7]);
  assert.deepEqual(await driver.hits(), []);

  await driver.press("+ Body");
  await driver.click([4, -1.4]);
  assert.deepEqual(await driver.hits(), ["near_1"]);
  await driver.press("+ Caster");
  await driver.drag([8, 3], [8, 1]);
  assert.deepEqual(await driver.hits(), ["far"]);
  await driver.assertFilesGiveTheSameHits();

  await driver.press("Erase");
  for (const [x, y] of [[8, 3], [4, -1.4], [1.5, 0.7]]) await driver.click([x, y]);
  assert.deepEqual(await driver.hits(), ["near"]);
  await driver.click([4.5, 0]);
  assert.match((await driver.scene()).casts, /cone/);
  assert.equal(await driver.read(({ hitmaskSession }) => hitmaskSession.picture?.casts[0].hasAim), false);
  await driver.click([0, 0]);
  assert.deepEqual(await driver.hits(), []);
});

test("a mistake is shown at its line, the picture stays, and both survive a reload", async (context) => {
  const driver = await visitDuel(context);
  const { page } = driver;
  const [text, good] = [page.locator("#skills-text"), (await driver.scene()).skills.replace("= 6", "= 9")];
  await text.fill("[cone");
  await driver.settle();
  await driver.press("Undo");
  assert.equal(await text.inputValue(), (await driver.scene()).skills);
  await text.fill(good);
  assert.deepEqual(await driver.hits(), ["far", "near"]);
  await text.fill(good.replace("angle_deg", "angel_deg"));
  await driver.settle();
  await page.reload();
  assert.deepEqual(await driver.hits(), ["far", "near"]);
  assert.match(await page.locator("#mistakes").innerText(), /line 4.*angle_deg/);
  assert.match(await page.locator("#paper .wrong").last().innerText(), /^4\s*angel_deg/);

  await driver.press("Undo");
  assert.equal(await text.inputValue(), good);
  await driver.press("Undo");
  assert.deepEqual(await driver.hits(), ["near"]);
  await page.getByRole("slider", { name: "radius" }).fill("2");
  assert.deepEqual(await driver.hits(), []);
  assert.match(await text.inputValue(), /radius = 2\n/);
});

test("keys do what the mouse does", async (context) => {
  const driver = await visitDuel(context);
  /** @param {string[]} keys */
  const type = async (...keys) => {
    for (const key of keys) await driver.page.keyboard.press(key).then(() => driver.settle());
  };
  await type("n", "n", ...Array(8).fill("Shift+ArrowDown"));
  assert.deepEqual(await driver.hits(), []);
  await type(...Array(8).fill("Control+z"), "b", "Enter");
  assert.deepEqual(await driver.hits(), ["near", "near_1"]);
  await type("Delete", "Escape", "n", "n", "n", "n");
  assert.match(await driver.page.locator("#card").innerText(), /near[^]*hit/);
  await type("Delete");
  assert.deepEqual(await driver.hits(), []);
});

test("a finger works it in a narrow window", async (context) => {
  const driver = await visitDuel(context, { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
  const { page } = driver;
  const [devtools, from, to] = [await page.context().newCDPSession(page), await driver.pixel([4.5, 0]), await driver.pixel([-0.5, 2.5])];
  await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: from[0], y: from[1] }] });
  await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: to[0], y: to[1] }] });
  await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.deepEqual(await driver.hits(), ["side"]);
  await page.touchscreen.tap(...(await driver.pixel([8, -1])));
  await driver.settle();
  assert.match(await page.locator("#card").innerText(), /far[^]*outside/);

  for (const [tab, control] of [["Text", "#skills-text"], ["Scene", "#count"], ["Hits", "#body-search"], ["Skill", "#dials"]]) {
    await page.getByRole("button", { name: tab, exact: true }).tap();
    for (const part of [control, "#share", "#tool-erase", "#time"]) {
      const box = await page.locator(part).boundingBox();
      assert.ok(box && box.x >= 0 && box.x + box.width <= 360 && box.y + box.height <= 700, `${part} under ${tab}`);
    }
  }
});

test("5,000 bodies are scattered, walk, and give the same hits as files", async (context) => {
  const driver = await Driver.open(browser, opening, { reducedMotion: "reduce" });
  context.after(() => driver.close());
  await driver.page.locator("#count").fill("5000");
  await driver.press("Scatter");
  const before = await driver.hits();
  assert.match(await driver.page.locator("#score").innerText(), /among 5,000 bodies/);
  const walking = await driver.read(({ hitmaskSession }) => hitmaskSession.picture?.recording.bodies.filter(({ states }) => states.length > 1).length);
  assert.ok(walking && walking > 4900);
  await driver.drag([12, 1.5], [-20, 9]);
  assert.notDeepEqual(await driver.hits(), before);
  await driver.assertFilesGiveTheSameHits();

  await driver.page.locator("#count").fill("5000000");
  await driver.press("Scatter");
  assert.match(await driver.notice(), /limit of 50000/);
  await driver.page.locator("#share").click();
  await driver.page.getByText("does not fit in a link").waitFor();
});
