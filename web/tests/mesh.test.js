// A mesh on the page, by the colours of the canvas.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { inputs, launch, open, paintedMap, pointAt } from "./harness.js";
/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

const [FLOOR, DEEPEST, ABOVE, CUT, NO_SIGHT] = ["#29364b", "#151b26", "#221f20", "#aebbd3", "#ff6b81"];

/**
 * The colour at a point of the world.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 */
async function colourAt(page, x, y) {
  return (await paintedMap(page)).evaluate(({ camera }, at) => {
    const pen = /** @type {HTMLCanvasElement} */ (document.querySelector("#map")).getContext("2d");
    const pixel = pen?.getImageData(Math.floor(camera.column(at.x)), Math.floor(camera.row(at.y)), 1, 1).data ?? [];
    return `#${[...pixel].slice(0, 3).map((part) => part.toString(16).padStart(2, "0")).join("")}`;
  }, { x, y });
}

test("the mesh follows the chosen cast's storey, and shows the triangle that hid a body", async () => {
  // The ground, a deck at 5 that juts out over its edge, and an upright face on the deck.
  const mesh = `v -9 -9 0\nv 9 -9 0\nv 9 4.5 0\nv -9 4.5 0\nf 1 2 3 4
v -6 -4.5 5\nv 6 -4.5 5\nv 0 9 5\nf 5 6 7
v 4.3 -2 5\nv 4.3 2 5\nv 4.3 0 9\nf 8 9 10`;
  const files = inputs({
    mesh,
    skills: `low = { shape = "rect", length = 1, width = 12 }\nhigh = { shape = "rect", length = 1, width = 12 }`,
    crowd: "id,x,y,z\nunder,0.5,2,0",
    casts: "skill,x,y,z\nlow,0,0,0\nhigh,0,0,5",
  });
  const { page, complaints } = await open(browser, [...files, "--plane", "xy", "--clearance", "0.5"]);
  const colours = () => Promise.all([[-2.3, -1.3], [-5.3, 1.3], [-0.7, 5.3], [4.3, 0.7]].map(([x, y]) => colourAt(page, x, y)));

  await page.locator("#casts .row", { hasText: "low" }).click();
  assert.deepEqual(await colours(), [FLOOR, FLOOR, ABOVE, FLOOR]);
  await page.locator("#casts .row", { hasText: "high" }).click();
  assert.deepEqual(await colours(), [FLOOR, DEEPEST, FLOOR, CUT]);
  assert.match(await page.locator("#about").innerText(), /seen from elevation 5, and cut at eye level, 5.5/);
  assert.match(await page.locator("#legend").innerText(), /mesh at eye level/);

  assert.notEqual(await colourAt(page, -3.3, -4.5), NO_SIGHT);
  assert.match((await pointAt(page, 0.5, 2)) ?? "", /hidden by triangle 3.*triangle 3 · elevation 5/s);
  assert.equal(await colourAt(page, -3.3, -4.5), NO_SIGHT);
  // Chromium remarks on the reading of pixels above.
  assert.deepEqual(complaints.filter((it) => !it.includes("willReadFrequently")), []);
});
