import assert from "node:assert/strict";
import { after, test } from "node:test";
import { IS_FIREFOX, launch } from "../harness.js";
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
  const driver = await Driver.visit(context, browser, duel, device);
  await driver.read(({ hitmaskViewer }) => {
    hitmaskViewer.camera.frame([-2, -4, 10, 5]);
    hitmaskViewer.repaint();
  });
  return driver;
}

test("it opens playing, and a hit shows with nothing done", { skip: IS_FIREFOX && "its motion is reduced" }, async (context) => {
  const driver = await Driver.visit(context, browser, opening, { reducedMotion: "no-preference" });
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
  assert.match((await driver.file("skills")), /angle_deg = 20\d\n/);
  assert.equal(await driver.page.locator("#skills-text").inputValue(), (await driver.file("skills")));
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
  assert.match(await driver.file("casts"), /cone/);
  assert.equal(await driver.read(({ hitmaskSession }) => hitmaskSession.picture?.casts[0].hasAim), false);
  await driver.click([0, 0]);
  assert.deepEqual(await driver.hits(), []);
});

test("a mistake is shown at its line, the picture stays, and both survive a reload", async (context) => {
  const driver = await visitDuel(context);
  const { page } = driver;
  const [text, good] = [page.locator("#skills-text"), (await driver.file("skills")).replace("= 6", "= 9")];
  await text.fill("[cone");
  await driver.settle();
  await driver.press("Undo");
  await driver.settle();
  assert.equal(await text.inputValue(), (await driver.file("skills")));
  await text.fill(good);
  assert.deepEqual(await driver.hits(), ["far", "near"]);
  await page.reload();
  await driver.settle();
  await text.fill(good.replace("angle_deg", "angel_deg"));
  await driver.settle();
  await page.reload();
  assert.deepEqual(await driver.hits(), ["far", "near"]);
  assert.match(await page.locator("#mistakes").innerText(), /line 4.*angle_deg/);
  assert.match(await page.locator("#paper .wrong").last().innerText(), /^4\s*angel_deg/);

  await driver.press("Undo");
  await driver.settle();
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

test("a finger works it in a narrow window, and pans and pinches over bodies", async (context) => {
  const driver = await visitDuel(context, { viewport: { width: 360, height: 700 } });
  const { page } = driver;
  const before = await driver.scene();
  const scale = () => driver.read(({ hitmaskViewer }) => hitmaskViewer.camera.scale);
  const [x, y] = await driver.pixel([3, 0.9]);
  await driver.touch(["down", 1, [x, y]], ["move", 1, [x, y + 30]], ["up", 1, [x, y + 30]]);
  assert.equal(Math.round((await driver.pixel([3, 0.9]))[1] - y), 30);
  const [[aimX, aimY], small] = [await driver.pixel([4.5, 0]), await scale()];
  await driver.touch(["down", 1, [aimX, aimY]], ["move", 1, [aimX - 20, aimY]]);
  await driver.touch(["down", 2, [aimX + 80, aimY]], ["move", 2, [aimX + 90, aimY]], ["up", 1, [0, 0]], ["up", 2, [0, 0]]);
  assert.ok((await scale()) > small);
  assert.deepEqual(await driver.scene(), before);

  await page.getByRole("slider", { name: "radius" }).fill("8");
  await driver.drag([4.5, 0], [4.5, -0.5]);
  const far = await driver.pixel([8, -1]);
  await driver.touch(["down", 1, far], ["up", 1, far]);
  assert.match(await page.locator("#card").innerText(), /far/, "a tap beside the radius's handle");
  const [from, to] = [await driver.pixel([4.5, -0.5]), await driver.pixel([-0.5, 2.5])];
  await driver.touch(["down", 1, from], ["move", 1, to], ["up", 1, to]);
  assert.deepEqual(await driver.hits(), ["side"]);

  for (const [tab, control] of [["Text", "#skills-text"], ["Scene", "#count"], ["Hits", "#body-search"], ["Skill", "#dials"]]) {
    await page.getByRole("button", { name: tab, exact: true }).click();
    for (const part of [control, "#share", "#tool-erase", "#time"]) {
      const box = await page.locator(part).boundingBox();
      assert.ok(box && box.x >= 0 && box.x + box.width <= 360 && box.y + box.height <= 700, `${part} under ${tab}`);
    }
  }
});

test("5,000 bodies are scattered, walk, and give the same hits as files", async (context) => {
  const driver = await Driver.visit(context, browser, opening);
  await driver.overtype(driver.page.locator("#count"), "5000");
  await driver.press("Scatter");
  const before = await driver.hits();
  assert.match(await driver.page.locator("#score").innerText(), /among 5,000 bodies/);
  const walking = await driver.read(({ hitmaskSession }) => hitmaskSession.picture?.replay.bodies.filter(({ states }) => states.length > 1).length);
  assert.ok(walking && walking > 4900);
  await driver.drag([12, 1.5], [-20, 9]);
  assert.notDeepEqual(await driver.hits(), before);
  await driver.assertFilesGiveTheSameHits();

  await driver.overtype(driver.page.locator("#count"), "5000000");
  await driver.press("Scatter");
  assert.match(await driver.notice(), /limit of 50000/);
  await driver.page.locator("#share").click();
  await driver.page.getByText("does not fit in a link").waitFor();
});

test("a misspelt group is marked at its line, and groups can be added", async (context) => {
  const driver = await visitDuel(context);
  await driver.page.getByText("Groups", { exact: true }).click();
  await driver.page.locator("#group").fill("guild");
  await driver.press("Add group");
  await driver.type(`${await driver.file("skills")}other_group = ["giuld"]\n`);
  assert.match(await driver.page.locator("#mistakes").innerText(), /^line 6.*did you mean `guild`/);
  await driver.press("Add giuld to the crowd");
  assert.match(await driver.file("crowd"), /^id,x,y,radius,guild,giuld\n/);
  assert.equal(await driver.page.locator("#mistakes").innerText(), "");
});

test("the text scrolls back, a refused number goes, and an unknown key gets a short message", async (context) => {
  const driver = await visitDuel(context);
  const { page } = driver;
  await driver.overtype(page.getByLabel("radius, exactly"), "-4");
  await page.keyboard.press("Enter");
  await driver.notice();
  assert.equal(await page.getByLabel("radius, exactly").inputValue(), "6");
  await driver.type(`${await driver.file("skills")}zzz = 1 # ${"long ".repeat(40)}`);
  assert.doesNotMatch(await page.locator("#mistakes").innerText(), /max_targets/);
  for (const key of ["x", "Enter", "#"]) await page.keyboard.press(key);
  assert.equal(await driver.text.evaluate((text) => text.scrollLeft), 0);
});

test("the score counts the hits that are drawn, and a typed position moves the caster", async (context) => {
  const driver = await Driver.visit(context, browser, opening);
  await driver.page.locator("#time").fill("300");
  await driver.click([0, 0]);
  await driver.overtype(driver.page.locator("#selection").getByLabel("x", { exact: true }), "0.5");
  await driver.page.keyboard.press("Enter");
  assert.match(await driver.file("crowd"), /\nhero,0.5,0,/);
  const drawn = (await driver.hits()).length;
  assert.match(await driver.page.locator("#score").innerText(), new RegExp(`^${drawn} hits? so far`));
});

test("the map is a few Tabs from the sliders, and a held arrow is one step of undo", async (context) => {
  const driver = await Driver.visit(context, browser, opening);
  const [{ page }, before] = [driver, await driver.file("skills")];
  await page.getByRole("slider", { name: "speed", exact: true }).focus();
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("ArrowRight").then(() => driver.settle());
  await page.keyboard.up("ArrowRight");
  for (let tab = 0; tab < 3; tab++) await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement?.id), "map");
  assert.notEqual(await driver.file("skills"), before);
  await driver.press("Undo");
  assert.equal(await driver.file("skills"), before);
});
