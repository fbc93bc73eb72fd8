import assert from "node:assert/strict";
import { after, test } from "node:test";
import { hitmask, inputs, launch, open, paintedMap, pointAt, throng } from "./harness.js";
/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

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
 * @param {BrowserContextOptions} [device]
 */
async function visit(context, flags, device) {
  const { page, complaints } = await open(browser, flags, device);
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

test("every hit that run prints is in the list, and the misses are one choice away", async (context) => {
  const crowd = Array.from({ length: 2600 }, (_, n) => `b${n},${n},0`);
  // The idle casts must not take the share of the one that needs it.
  const casts = ["nova,0,0", ...Array(600).fill("nova,0,1e6")];
  const flags = inputs({
    crowd: `id,x,y\n${crowd.join("\n")}`,
    casts: `skill,x,y\n${casts.join("\n")}`,
    skills: 'nova = { shape = "circle", radius = 2500 }',
  });
  const page = await visit(context, flags);
  await choose(page, "nova");
  await page.locator("#body-kind").selectOption("hits");
  for (const last of ["b1999", "b2500"]) {
    await page.locator("#bodies").evaluate((list) => (list.scrollTop = list.scrollHeight));
    await page.locator("#bodies .name", { hasText: last }).waitFor();
  }
  const printed = hitmask("run", ...flags, "--format", "csv").trim().split("\n").slice(1);
  assert.deepEqual(await page.locator("#bodies .name").allTextContents(), printed.map((row) => row.split(",")[1]));
  await page.locator("#body-kind").selectOption("misses");
  assert.match(await page.locator("#bodies").innerText(), /^b2501\s+outside by 1\n/);
});

test("the keys work after a click on a cast, but not in a search", async (context) => {
  const page = await visit(context, skirmish);
  await choose(page, "bolt");
  const fitted = await view(page);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("+");
  assert.deepEqual(await view(page), { ...fitted, x: fitted.x + 60 / fitted.scale, scale: 1.5 * fitted.scale });
  await page.keyboard.press("f");
  await page.locator("#body-search").press("-");
  assert.deepEqual(await view(page), fitted);
  await choose(page, "bolt");
  await page.locator("#speed").selectOption("0.1");
  await page.keyboard.press(" ");
  assert.equal(await page.locator("#play").innerText(), "Pause");
});

test("an aura's exits are listed, and drawn at their times", async (context) => {
  const page = await visit(
    context,
    inputs({
      crowd: "id,x,y\nrover,1,0",
      moves: "time_ms,id,x\n200,rover,2.5\n500,rover,1",
      casts: "skill,x,y\naura,0,0",
      skills: 'aura = { shape = "circle", radius = 2, duration_ms = 1000, rehit = "reentry" }',
    }),
  );
  assert.match(await page.locator("#bodies").innerText(), /rover\s+hit, exit at 200 ms, and back/);
  assert.match((await pointAt(page, 1, 0)) ?? "", /exit: it left[^]*exit: the cast ended[^]*0 ms to 200 ms, 466\.7 ms to 1000 ms/);
  const marks = [];
  for (const time of ["100", "300", "600", "1000"]) {
    await page.locator("#time").fill(time);
    marks.push(await (await paintedMap(page)).evaluate((map) => map.markOf(0)));
  }
  const [hit, left] = [0, 1];
  assert.deepEqual(marks, [hit, left, hit, hit]);
});

test("the address keeps the cast, the time and the body", async (context) => {
  const page = await visit(context, skirmish);
  const shown = async () => [await page.locator("#about h2").innerText(), await page.locator("#clock").innerText()];
  await choose(page, "bolt");
  await page.locator("#time").fill("1300");
  await page.waitForURL(/#cast=B&time=1300$/);
  await page.reload();
  assert.deepEqual(await shown(), ["bolt", "1300 ms"]);
  assert.match(await page.locator("#casts [aria-pressed=true]").innerText(), /^bolt/);

  await choose(page, "cleave");
  await page.locator("#bodies button", { hasText: "short" }).click();
  await page.waitForURL(/#cast=A&time=0&body=short$/);
  await page.reload();
  assert.match(await page.locator("#card").innerText(), /^short\s+outside by 0.25/);
  await page.goto(page.url().replace(/#.*/, "#cast=%&time=-5&body=nobody"));
  await page.locator("#about h2", { hasText: "All casts" }).waitFor();
  assert.deepEqual(await shown(), ["All casts", "0 ms"]);
});

test("a wall that hides a body is named, and a door opens in time", async (context) => {
  const page = await visit(
    context,
    inputs({
      crowd: "id,x,y,radius\nogre,4,0,0.5",
      casts: "skill,x,y\nbomb,-3,0",
      walls: "id,x1,y1,x2,y2,until_ms\ngate,2,-3,2,3,600",
      skills: `
        bomb = { motion = "straight", hits_path = false, speed = 30, range = 3, then = [{ skill = "fire", on = "end" }] }
        fire = { shape = "circle", radius = 5, walls = "block", intervals_ms = [1000] }`,
    }),
  );
  const isDoorAt = async (/** @type {string} */ time) => {
    await page.locator("#time").fill(time);
    return (await paintedMap(page)).evaluate(({ camera }) => {
      const [map, pen] = [document.querySelector("canvas"), new OffscreenCanvas(1, 1).getContext("2d")];
      if (map) pen?.drawImage(map, -Math.floor(camera.column(2)), -Math.floor(camera.row(2)));
      return pen?.getImageData(0, 0, 1, 1).data.join() === "224,164,88,255";
    });
  };
  assert.deepEqual([await isDoorAt("550"), await isDoorAt("551")], [true, false]);
  assert.match((await pointAt(page, 4, 0)) ?? "", /hit\s+at 1100 ms\s+fire\s+hidden by wall gate\s+at 100 ms[^]*door gate · until 600 ms/);
  assert.equal(await page.locator("#about h3").innerText(), "fire");
});

test("a body can be pointed at by a part, and a rewound one tells both its places", async (context) => {
  const page = await visit(
    context,
    inputs({
      crowd: 'id,x,y,radius,facing_deg,parts\nship,5,-3,1,90,"[[3, 0, 1]]"',
      moves: "time_ms,id,x\n200,ship,8",
      casts: "skill,x,y,time_ms,rewind_ms\nshot,0,0,200,100",
      skills: 'shot = { shape = "rect", length = 9, width = 1 }',
    }).concat("--history-ms", "500"),
  );
  assert.match((await pointAt(page, 8, 0)) ?? "", /^ship\s+hit\s+at 100 ms\s+at 5, -3 · radius 1 · 1 part · facing 90°\s+now at 8, -3/);
});

test("new data keeps the camera, the time, the cast and the card", async (context) => {
  const page = await visit(context, skirmish);
  await choose(page, "bolt");
  await page.locator("#time").fill("1475");
  await page.keyboard.press("-");
  const before = await view(page);
  await pointAt(page, 10, 22);
  await page.evaluate(() => {
    const data = JSON.parse(document.getElementById("replay")?.textContent ?? "");
    data.casts.reverse().pop();
    data.words = data.words.map((/** @type {string} */ words) => words.toUpperCase());
    Reflect.get(globalThis, "hitmaskViewer").update(data);
  });
  assert.match(await page.locator("#card").innerText(), /^runner\s+HIT/);
  await page.locator("#bodies button", { hasText: /runner\s*HIT/ }).waitFor();
  assert.deepEqual(await view(page), before);
  assert.equal(await page.locator("#clock").innerText(), "1475 ms");
  assert.match(await page.locator("#casts [aria-pressed=true]").innerText(), /^bolt/);
  assert.equal(await page.locator("#casts button").count(), 3);
});

for (const viewport of [{ width: 390, height: 844 }, { width: 640, height: 400 }]) {
  const phone = { viewport, hasTouch: true, isMobile: true };
  const size = `${viewport.width}×${viewport.height}`;
  const overflow = (/** @type {Page} */ page) =>
    page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);

  test(`at ${size}, the lists and Fit are in reach, and a pinch zooms`, async (context) => {
    const page = await visit(context, skirmish, phone);
    assert.deepEqual(await overflow(page), [viewport.width, viewport.height]);
    await page.locator("#casts button", { hasText: "cleave" }).tap();
    await page.locator("#bodies button", { hasText: "short" }).tap();
    assert.match(await page.locator("#card").innerText(), /outside by 0.25/);

    const fitted = await view(page);
    const session = await page.context().newCDPSession(page);
    const fingers = (/** @type {number} */ gap) => [-1, 1].map((side, id) => ({ id, x: 160 + side * gap, y: 150 }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(120) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    assert.ok(Math.abs((await view(page)).scale / fitted.scale - 3) < 0.01);
    await page.getByRole("button", { name: "Fit" }).click();
    assert.deepEqual(await view(page), fitted);
  });

  test(`at ${size}, long names are whole, and the sheet of skills reflows`, async (context) => {
    const name = "long_".repeat(30);
    const skills = [name, "b", "c", "d"].map((key) => `${key} = { shape = "circle", radius = 2 }`).join("\n");
    const sheet = await visit(context, inputs({ skills }), phone);
    assert.equal((await overflow(sheet))[0], viewport.width);
    assert.ok(((await sheet.locator("svg").last().boundingBox())?.width ?? 0) >= 220, "the cards are not shrunk");
    const page = await visit(context, inputs({ skills, crowd: `id,x,y\n${name},1,0`, casts: `skill,x,y\n${name},0,0` }), phone);
    assert.equal((await overflow(page))[0], viewport.width);
    for (const label of [sheet.locator("h2").first(), page.locator("#about h2"), page.locator("#bodies .name")]) {
      assert.equal(await label.innerText(), name);
      assert.ok(await label.evaluate((element) => element.scrollWidth <= element.clientWidth));
    }
  });
}
