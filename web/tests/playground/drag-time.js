// Prints how the playground keeps up while the aim is dragged among 5,000 bodies.

import { launch } from "../harness.js";
import { Driver, writePlayground } from "./driver.js";

const url = writePlayground();
const browser = await launch();
const driver = await Driver.open(browser, url, { reducedMotion: "reduce" });
await driver.page.locator("#count").fill("5000");
await driver.press("Scatter");
for (const crowd of ["walking", "standing"]) {
  await driver.page.locator("#walks").setChecked(crowd === "walking");
  const times = await driver.read(async ({ hitmaskSession }) => {
    const gesture = {};
    const times = [];
    for (let step = 0; step < 60; step++) {
      const start = performance.now();
      await new Promise((onShown) => hitmaskSession.ask({ edit: { do: "shift", thing: { kind: "aim", row: 0 }, by: [0, step / 5] }, gesture, onShown }));
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b);
  });
  console.log(`${crowd}: from a move of the aim to its hits, median ${times[30].toFixed(0)} ms, worst ${times[59].toFixed(0)} ms`);
}
await browser.close();
