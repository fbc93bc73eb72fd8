// Prints how the playground keeps up while the aim or the caster is dragged among 5,000 bodies.

import { launch } from "../harness.js";
import { Driver, writePlayground } from "./driver.js";
/** @import { Thing } from "../../playground/scene.js" */

const url = writePlayground();
const browser = await launch();
const driver = await Driver.open(browser, url);
await driver.overtype(driver.page.locator("#count"), "5000");
await driver.press("Scatter");
/** @type {[string, Thing][]} */
const drags = [["walking", { kind: "aim", row: 0 }], ["walking", { kind: "caster", row: 0 }], ["standing", { kind: "aim", row: 0 }]];
for (const [crowd, thing] of drags) {
  await driver.page.locator("#walks").setChecked(crowd === "walking");
  const times = await driver.read(async ({ hitmaskSession }, thing) => {
    const gesture = {};
    const times = [];
    for (let step = 0; step < 60; step++) {
      const start = performance.now();
      await new Promise((onShown) => hitmaskSession.ask({ edit: { do: "shift", thing, by: [0, step / 5] }, gesture, onShown }));
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b);
  }, thing);
  console.log(`${crowd}: from a move of the ${thing.kind} to its hits, median ${times[30].toFixed(0)} ms, worst ${times[59].toFixed(0)} ms`);
}
await browser.close();
