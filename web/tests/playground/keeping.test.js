// Nothing that was typed, dropped or dragged is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch } from "../harness.js";
import { DUEL, Driver, writePlayground } from "./driver.js";

const duel = writePlayground(...DUEL);
const browser = await launch();
after(() => browser.close());

/** A link, a stored scene and an unfinished text, as the first release wrote them. Never update it. */
const FIRST_FORMAT = JSON.parse(readFileSync(new URL("first-format.json", import.meta.url), "utf8"));
const DRAFT = "[cone]\nshape = unfinished";

test("an older tab that is edited or closed takes nothing from a newer one", async (context) => {
  const a = await Driver.visit(context, browser, duel);
  await a.page.getByRole("slider", { name: "radius" }).fill("7");
  await a.settle();
  const b = await a.newTab(duel);
  await a.page.bringToFront();
  await a.page.getByRole("slider", { name: "radius" }).fill("9");
  await a.settle();
  await a.type(DRAFT);
  await b.page.bringToFront();
  await b.drag([4.5, 0], [0.5, 2.5]);
  await b.settle();
  await b.page.close();

  const c = await a.newTab(duel);
  assert.deepEqual(await c.hits(), ["side"]);
  await c.openScene(1);
  assert.equal(await c.text.inputValue(), DRAFT);
  for (const hits of [["far", "near"], ["near"]]) {
    await c.press("Undo");
    assert.deepEqual(await c.hits(), hits);
  }
});

test("a link and a reset leave a large scene with its undo and its unfinished text", async (context) => {
  const driver = await Driver.visit(context, browser, duel);
  const crowd = `id,x,y,note_lore\nhero,0,0,${"z".repeat(1_200_000)}\nnear,3,0,\n`;
  await driver.drop({ "crowd.csv": crowd });
  await driver.drag([3, 0], [3, 1]);
  await driver.settle();
  await driver.type(DRAFT);
  await driver.page.evaluate((link) => void (location.hash = link), FIRST_FORMAT.link);
  await driver.page.getByText("Opened the link").waitFor();
  assert.deepEqual(await driver.hits(), ["far", "near"]);
  await driver.press("Reset");
  await driver.settle();
  await driver.page.reload();
  await driver.settle();
  await driver.openScene(2);
  assert.equal(await driver.text.inputValue(), DRAFT);
  await driver.press("Undo");
  await driver.press("Undo");
  assert.ok((await driver.file("crowd")) === crowd);
});

test("a text with a mistake survives a handle, Undo, Redo and an edit after Undo", async (context) => {
  const driver = await Driver.visit(context, browser, duel);
  await driver.type(DRAFT);
  await driver.drag([6, 0], [5.2, 0]);
  assert.match(await driver.notice(), /Mend that first/);
  for (const name of ["Redo", "Undo", "Redo"]) await driver.page.getByRole("button", { name }).click({ force: true });
  await driver.settle();
  assert.equal(await driver.text.inputValue(), DRAFT);
  await driver.press("Undo");
  await driver.drag([4.5, 0], [4, 1]);
  await driver.settle();
  await driver.page.locator("#scenes").click();
  await driver.page.getByText("Edits that were undone").click();
  await driver.page.locator("dialog details button").first().click();
  await driver.page.locator("#mistakes > button").waitFor();
  assert.equal(await driver.text.inputValue(), DRAFT);
});

test("a kept scene that is stopped while it loads is still there after an edit", async (context) => {
  const driver = await Driver.visit(context, browser, duel);
  await driver.type(`${await driver.file("skills")}# slow to load\n`);
  const tab = new Driver(await driver.page.context().newPage());
  // The first request for that scene gets no answer.
  await tab.page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (/** @type {unknown} */ message) {
      if (String(message).includes("slow to load")) Worker.prototype.postMessage = postMessage;
      else postMessage.call(this, message);
    };
  });
  await tab.page.goto(duel);
  await tab.press("Stop");
  await tab.drag([4.5, 0], [4, 1]);
  assert.doesNotMatch(await tab.file("skills"), /slow to load/);
  await tab.openScene(1);
  assert.match(await tab.file("skills"), /slow to load/);
});

test("a sign stays for as long as the browser refuses to store, and scenes stay in the tab", async (context) => {
  const driver = await Driver.visit(context, browser, duel);
  const allow = await driver.page.evaluateHandle(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
    return () => void (IDBObjectStore.prototype.put = put);
  });
  await driver.type(DRAFT);
  await driver.press("Reset");
  await driver.drag([4.5, 0], [4, 1]);
  await driver.openScene(1);
  assert.equal(await driver.text.inputValue(), DRAFT);
  assert.ok(await driver.page.locator("#unsaved").isVisible());
  await allow.evaluate((allow) => allow());
  await driver.type(`${DRAFT}!`);
  assert.ok(await driver.page.locator("#unsaved").isHidden());
});

test("a scene in the first format opens with its undo and its unfinished text", async (context) => {
  const driver = await Driver.visit(context, browser, duel);
  await driver.page.evaluate(async ({ work, desk }) => {
    const [key, request] = [`hitmask playground 1f2e3d4c ${location.pathname}`, indexedDB.open("hitmask playground")];
    await new Promise((opened) => (request.onsuccess = opened));
    const transaction = request.result.transaction("work", "readwrite");
    transaction.objectStore("work").put(work, key);
    await new Promise((stored) => (transaction.oncomplete = stored));
    localStorage.setItem(key, JSON.stringify(desk));
  }, FIRST_FORMAT);
  await driver.page.reload();
  assert.deepEqual(await driver.hits(), ["far", "near"]);
  assert.equal(await driver.text.inputValue(), FIRST_FORMAT.desk.draft);
  await driver.press("Undo");
  await driver.press("Undo");
  assert.deepEqual(await driver.hits(), ["near"]);
});
