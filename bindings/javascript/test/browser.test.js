import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";

test("the package works in Chromium, as modules and in esbuild's default bundle", async (t) => {
  const contents = 'import * as hitmask from "hitmask"; globalThis.bundled = hitmask;';
  const stdin = { contents, resolveDir: fileURLToPath(new URL("..", import.meta.url)) };
  const bundle = buildSync({ stdin, bundle: true, write: false, logLevel: "error" }).outputFiles[0].text;
  const server = createServer(async (request, response) => {
    const html = '<!doctype html><script src="/bundle.js"></script>';
    if (request.url === "/game/") return response.setHeader("content-type", "text/html").end(html);
    if (request.url === "/bundle.js") return response.setHeader("content-type", "text/javascript").end(bundle);
    const file = await readFile(new URL(`../dist${request.url}`, import.meta.url)).catch(() => undefined);
    response.writeHead(file ? 200 : 404, { "content-type": "text/javascript" }).end(file);
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    // Chromium refuses to start as root with its sandbox.
    chromiumSandbox: process.getuid() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/game/`);

  const seen = await page.evaluate(async () => {
    const { init, Skills, Zone } = await import("/index.js");
    const missing = await init("/missing.wasm").catch((error) => error.message);
    await init();
    const skills = new Skills();
    skills.load("nova = { shape = 'circle', radius = 5 }");
    const zone = new Zone(skills);
    zone.insertMany([
      { id: 2n ** 64n - 1n, x: 3, y: 0 },
      { id: 2, x: 9, y: 0 },
    ]);
    const cast = { skill: "nova", x: 0, y: 0 };
    zone.start(cast);
    return {
      missing,
      ids: zone.query(cast).map((hit) => hit.id),
      kinds: zone.tick(1, () => "pass").map((event) => event.kind),
    };
  });
  assert.match(seen.missing, /missing.wasm: status 404/);
  assert.deepEqual(seen.ids, [2n ** 64n - 1n]);
  assert.deepEqual(seen.kinds, ["end"]);

  const bodies = await page.evaluate(async () => {
    const { init, Skills, Zone } = globalThis.bundled;
    await init();
    return new Zone(new Skills()).info().bodies;
  });
  assert.equal(bodies, 0);
});
