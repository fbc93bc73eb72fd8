// Whether what the pages of `draw` and `plan` have to show can be seen, on a desktop and on a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { hitmask, inputs, launch, open, paintedMap, pointAt } from "./harness.js";
/** @import { TestContext } from "node:test" */
/** @import { Locator } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

const [DESKTOP, PHONE] = [{ width: 1280, height: 800 }, { width: 390, height: 844 }];

/**
 * @param {TestContext} context
 * @param {Record<string, string>} files
 * @param {{width: number, height: number}} viewport
 */
async function visit(context, files, viewport) {
  const { page } = await open(browser, inputs(files), { viewport });
  context.after(() => page.close());
  return page;
}

/**
 * @param {Locator} inner
 * @param {Locator} outer
 */
async function assertWithin(inner, outer) {
  const rectOf = (/** @type {Locator} */ it) => it.evaluate((element) => element.getBoundingClientRect().toJSON());
  const [a, b] = [await rectOf(inner), await rectOf(outer)];
  const overhang = Math.max(b.left - a.left, b.top - a.top, a.right - b.right, a.bottom - b.bottom);
  assert.ok(overhang <= 0.5, `"${await inner.textContent()}" sticks out by ${overhang} px`);
}

const rewound = (/** @type {number} */ x) => ({
  crowd: "id,x,y,radius\nrunner,1,0,0.4",
  moves: `time_ms,id,x\n400,runner,${x}`,
  casts: "skill,x,y,time_ms,rewind_ms\nstab,0,0,400,200",
  skills: 'stab = { shape = "circle", radius = 1.5 }',
});

for (const viewport of [DESKTOP, PHONE]) {
  const size = `${viewport.width}×${viewport.height}`;

  test(`at ${size}, the sheet shows every size whole, and what a tether reaches to`, async (context) => {
    const skills = `
      tiny = { shape = "rect", length = 0.125, width = 0.125 }
      strip = { shape = "rect", length = 0.25, width = 0.125 }
      vast = { shape = "rect", length = 208000, width = 104000 }
      odd = { shape = "rect", length = 12.25, width = 1 }
      hammer = { shape = "union", parts = [{ shape = "rect", length = 5, width = 1 }, { shape = "circle", radius = 1.5, offset_forward = 6 }] }
      leash = { shape = "capsule", radius = 0.3, at = "caster", to = "target" }
      beam = { shape = "rect", width = 2 }`;
    const page = await visit(context, { skills }, viewport);
    for (const picture of await page.locator("svg").all()) {
      for (const label of await picture.locator("text").all()) await assertWithin(label, picture);
    }
    const card = (/** @type {string} */ name) => page.locator("section", { has: page.locator("h2", { hasText: name }) });
    const labels = async (/** @type {string} */ name) => (await card(name).locator("text").allTextContents()).slice(0, 2);
    assert.deepEqual(await labels("strip"), ["0.25", "0.125"]);
    assert.deepEqual(await labels("vast"), ["208000", "104000"]);
    assert.deepEqual(await labels("odd"), ["12.25", "1"]);
    assert.deepEqual(await labels("hammer"), ["7.5", "3"]);
    assert.deepEqual(await labels("leash"), ["to the target", "0.6"]);
    assert.deepEqual(await labels("beam"), ["to the aim point", "2"]);
    assert.match(await card("hammer").innerText(), /rect, length 5, width 1 · part 2: circle, radius 1.5, offset_forward 6/);
  });

  test(`at ${size}, a rewound cast opens with its hit on the map`, async (context) => {
    const page = await visit(context, rewound(12), viewport);
    assert.ok(await (await paintedMap(page)).evaluate(({ camera }) => camera.sees([12, 0, 12, 0]) && camera.sees([0, 0, 0, 0])));
    assert.match((await pointAt(page, 12, 0)) ?? "", /^runner\s+hit/);
    const far = await visit(context, rewound(9000), viewport);
    assert.match((await pointAt(far, 1, 0)) ?? "", /^runner\s+hit[^]*now at 9000/, "too far to frame, it is shown as judged");
  });

  test(`at ${size}, the plan's histogram shows every bar, and all of the chart`, async (context) => {
    const file = `${inputs({ skills: "" })[1]}.html`;
    hitmask("plan", "--bodies", "200", "--out", file);
    const page = await browser.newPage({ viewport });
    context.after(() => page.close());
    await page.goto(pathToFileURL(file).href);
    const histogram = page.locator("svg").nth(1);
    await assertWithin(histogram, page.locator("body"));
    const heights = await histogram.locator("rect").evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().height));
    assert.ok(heights.length > 0 && heights.every((height) => height >= 4), `the bars are ${heights} px high`);
  });
}

const crowded = {
  crowd: `id,x,y\n${Array.from({ length: 80 }, (_, n) => `b${n},${(n % 9) - 4},${Math.floor(n / 9) - 4}`).join("\n")}`,
  casts: "skill,x,y\nfirst,0,0\nwordy,0,0",
  skills: `
    first = { shape = "circle", radius = 5 }
    wordy = { shape = "circle", radius = 5, then = [${Array.from({ length: 14 }, (_, n) => `{ skill = "echo${n}", on = "end" }`)}] }
    ${Array.from({ length: 14 }, (_, n) => `echo${n} = { shape = "circle", radius = 1, intervals_ms = [100], repeats = 2 }`).join("\n")}`,
};

test("in a narrow window, the next cast opens with its hits in sight", async (context) => {
  const page = await visit(context, crowded, PHONE);
  for (const skill of ["first", "wordy", "first"]) {
    await page.locator("#casts button", { hasText: skill }).click();
    await assertWithin(page.locator("#bodies button").first(), page.locator("aside"));
    await page.locator("#bodies button").last().click();
  }
});

test("a card stays within the map when it is long, and when the window shrinks", async (context) => {
  const page = await visit(context, crowded, DESKTOP);
  const [card, map] = [page.locator("#card"), page.locator("#map")];
  await page.locator("#casts button", { hasText: "wordy" }).click();
  for (const id of ["b44", "b40"]) {
    await page.setViewportSize(DESKTOP);
    await page.locator("#bodies button", { hasText: id }).press("Enter");
    await page.setViewportSize(PHONE);
    await paintedMap(page);
    await paintedMap(page);
    await assertWithin(card, map);
  }
});
