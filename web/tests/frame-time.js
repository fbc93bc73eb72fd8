// Prints how long the page takes to paint 10,000 bodies under 300 casts, at several zooms.

import { launch, open, paintedMap, throng } from "./harness.js";

const browser = await launch();
const { page } = await open(browser, throng());
const map = await paintedMap(page);
// The thread's own time, unlike the clock's, does not depend on what else the machine runs.
const session = await page.context().newCDPSession(page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });
async function busySeconds() {
  const { metrics } = await session.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
}
for (const zoom of [1, 2, 4, 8]) {
  const before = await busySeconds();
  const times = await map.evaluate(async (map, zoom) => {
    const pen = document.querySelector("canvas")?.getContext("2d");
    const times = [];
    map.camera.zoom(zoom);
    for (let frame = 0; frame < 100; frame++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      map.time = frame * 35;
      map.paint();
      // Reading a pixel waits for the painting, which is otherwise put off.
      pen?.getImageData(0, 0, 1, 1);
      times.push(performance.now() - start);
    }
    map.camera.zoom(1 / zoom);
    return times.sort((a, b) => a - b);
  }, zoom);
  const busy = ((await busySeconds()) - before) * (1000 / times.length);
  console.log(`zoom ${zoom}: ${busy.toFixed(1)} ms of CPU a frame; median by the clock ${times[50].toFixed(1)} ms`);
}
await browser.close();
