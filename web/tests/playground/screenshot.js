// Takes the picture of the playground that the README shows.

import { fileURLToPath } from "node:url";
import { launch } from "../harness.js";
import { Driver, writePlayground } from "./driver.js";

const url = writePlayground();
const browser = await launch();
const driver = await Driver.open(browser, url, { deviceScaleFactor: 1.5 });
await driver.page.locator("#time").fill("1750");
await driver.page.locator("#time").blur();
const hidden = await driver.read(({ hitmaskSession: { picture }, hitmaskViewer: { map } }) => {
  const finding = map.cast?.findings.find(([, , words]) => picture?.replay.words[words].includes("wall"));
  return finding && picture?.replay.bodies[finding[0]].states.find((state) => state[5] >= map.time);
});
if (hidden) await driver.page.mouse.move(...(await driver.pixel([hidden[0], hidden[1]])));
await driver.settle();
await driver.page.screenshot({ path: fileURLToPath(new URL("../../../docs/img/playground.png", import.meta.url)) });
await browser.close();
