import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { hitmask, launch } from "../harness.js";
import { Driver, writePlayground } from "./driver.js";

const KEEP = fileURLToPath(new URL("../../../crates/cli/tests/frozen/recorded/keep.recording", import.meta.url));
const browser = await launch();
after(() => browser.close());

const rows = hitmask("run", "--recording", KEEP, "--format", "csv").split("\n").map((row) => row.split(","));
const hits = new Set(rows.filter((row) => row[3] === "hit").map(([, id]) => id));

test("a dropped recording becomes a scene with its hits, and a bad one changes nothing", async (context) => {
  const driver = await Driver.visit(context, browser, writePlayground());
  const [bytes, skills] = [readFileSync(KEEP), await driver.file("skills")];
  assert.match(await driver.drop({ cut: bytes.subarray(0, -20) }), /cut: the recording is cut short/);
  assert.match(await driver.drop({ whole: bytes, "crowd.csv": "x,y\n0,0" }), /drop it alone/);
  assert.equal(await driver.file("skills"), skills);

  assert.match(await driver.drop({ whole: bytes }), /^Opened whole as the recording\.\s+A scene has even ticks, and no cancels/);
  assert.deepEqual(new Set(await driver.hits()), hits);
  await driver.assertFilesGiveTheSameHits();
});

test("the command puts a recording's scene into the page", async (context) => {
  const driver = await Driver.visit(context, browser, writePlayground("--recording", KEEP));
  assert.deepEqual(new Set(await driver.hits()), hits);
});
