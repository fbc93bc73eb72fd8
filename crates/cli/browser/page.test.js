import assert from "node:assert/strict";
import { after, test } from "node:test";
import { hitmask, inputs, launch, open, paintedMap, pointAt, throng } from "./harness.js";
/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

const skirmish = inputs({
  crowd: `id,x,y,z,radius,layers
hero,0,0,0,0.4,enemy
near,2,0,0,0.4,enemy
second,4,1,0,0.4,enemy
short,5.75,0,0,0.5,enemy
friend,3,-1,0,0.4,ally
bat,3,1.2,9,0.3,enemy
runner,10,24,0,0.5,enemy`,
  moves: "time_ms,id,x,y,z\n1500,runner,10,20,0",
  casts: "cast,skill,x,y,z,time_ms,caster\nA,cleave,0,0,0,0,hero\nB,bolt,0,20,0,1000,\nC,embers,2,0,0,0,",
  skills: `
    cleave = { shape = "sector", radius = 5, angle_deg = 60, any_of = ["enemy"], above = 2, max_targets = 1 }
    bolt = { shape = "circle", radius = 0.5, motion = "straight", speed = 10, range = 20 }
    embers = { shape = "circle", radius = 1, intervals_ms = [100], repeats = 3 }`,
}).concat("--plane", "xy");

/**
 * Opens a page, and fails the test if the page complains or asks for anything.
 * @param {TestContext} context
 * @param {string[]} flags
 */
async function visit(context, flags) {
  const { page, complaints } = await open(browser, flags);
  context.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  return page;
}

/** @type {(page: Page, skill: string) => Promise<void>} */
const choose = (page, skill) => page.locator("#casts button", { hasText: skill }).first().click();

/** @param {Page} page */
async function view(page) {
  return (await paintedMap(page)).evaluate(({ camera: { x, y, scale } }) => ({ x, y, scale }));
}

test("pointing at a body gives the verdict that run --explain gives", async (context) => {
  const page = await visit(context, skirmish);
  await choose(page, "cleave");
  /** @type {[string, number, number, string][]} */
  const bodies = [
    ["near", 2, 0, "hit"],
    ["hero", 0, 0, "the caster"],
    ["second", 4, 1, "beyond the cap"],
    ["short", 5.75, 0, "outside by 0.25"],
    ["friend", 3, -1, "wrong layer"],
    ["bat", 3, 1.2, "too high by 7"],
  ];
  for (const [id, x, y, verdict] of bodies) {
    const card = await pointAt(page, x, y);
    assert.deepEqual(card?.split(/\n+/).slice(0, 2), [id, verdict]);
    assert.ok(hitmask("run", ...skirmish, "--explain", id).includes(verdict));
  }
  assert.equal(await pointAt(page, 1, 2), null);
  await choose(page, "embers");
  assert.match((await pointAt(page, 2, 0)) ?? "", /hit\s+at 0 ms\s+hit already\s+100 ms to 300 ms/);
});

test("the slider moves bodies and shots, and play runs to the end", async (context) => {
  const page = await visit(context, skirmish);
  await choose(page, "bolt");
  const picture = async () => (await paintedMap(page)) && page.locator("#map").screenshot();
  await page.locator("#time").fill("1100");
  const early = await picture();
  await page.locator("#time").fill("1300");
  assert.ok(!early.equals(await picture()), "the shot has flown on");
  assert.equal(await pointAt(page, 10, 20), null);
  assert.match((await pointAt(page, 10, 24)) ?? "", /^runner/);
  await page.locator("#time").fill("1475");
  assert.match((await pointAt(page, 10, 22)) ?? "", /^runner\s+hit\s+at 1900 ms/);

  await page.locator("#speed").selectOption("10");
  await page.getByRole("button", { name: "Play" }).click();
  await page.locator("#clock", { hasText: "3000 ms" }).waitFor();
  assert.equal(await page.locator("#play").innerText(), "Play");
});

test("the wheel zooms about the pointer, a drag pans, and Fit goes back", async (context) => {
  const page = await visit(context, skirmish);
  await choose(page, "cleave");
  const fitted = await view(page);
  await pointAt(page, 4, 1);
  await page.mouse.wheel(0, -400);
  await page.locator("#card").waitFor({ state: "hidden" });
  const zoomed = await view(page);
  assert.equal(zoomed.scale, 2 * fitted.scale);
  assert.ok(Math.abs((4 - zoomed.x) * zoomed.scale - (4 - fitted.x) * fitted.scale) < 2);

  await page.mouse.move(600, 400);
  await page.mouse.down();
  await page.mouse.move(700, 400);
  await page.mouse.up();
  assert.equal(Math.round((zoomed.x - (await view(page)).x) * zoomed.scale), 100);
  await page.getByRole("button", { name: "Fit" }).click();
  assert.deepEqual(await view(page), fitted);
});

test("names that look like markup stay text", async (context) => {
  const name = "</script><!--<script><img src=x onerror=alert(1)>'&lt";
  const page = await visit(
    context,
    inputs({
      crowd: `id,x,y,layers\n${name},1,0,${name}`,
      casts: `cast,skill,x,y\n${name},${name},0,0`,
      skills: `"${name}" = { shape = "circle", radius = 2 }`,
    }),
  );
  assert.equal((await pointAt(page, 1, 0))?.split(name).length, 3, "the id and the layer");
  assert.equal(await page.locator("#about h2").innerText(), name);
  assert.equal(await page.locator("img").count(), 0);
});

test("in a large crowd, a body that was not examined says so", async (context) => {
  const page = await visit(context, throng());
  await choose(page, "cone");
  assert.match(await page.locator("#bodies").innerText(), /outside by/);
  await page.locator("#body-search").fill("0");
  await page.locator("#bodies button").first().click();
  assert.match(await page.locator("#card").innerText(), /not examined[^]*hitmask run --explain 0 /);
});
