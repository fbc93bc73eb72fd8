// Meshes and tiles that are dropped on the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../harness.js";
import { DUEL, Driver, writePlayground } from "./driver.js";

const duel = writePlayground(...DUEL);
const browser = await launch();
after(() => browser.close());

/** The ground, and an upright face between the hero and `near`. */
const MESH = "v -3 -5 0\nv 10 -5 0\nv 10 6 0\nv -3 6 0\nf 1 2 3 4\nv 2 0.2 0\nv 2 1.6 0\nv 2 0.6 3\nf 5 6 7";
/** Its one solid tile is between the hero and `near`. */
const MAP = `<map version="1.10" orientation="orthogonal" width="3" height="1" tilewidth="1" tileheight="1">
<tileset firstgid="1" source="sets/rock.tsx"/>
<layer name="ground" width="3" height="1"><data encoding="csv">1,2,1</data></layer></map>`;
const TILE_SET = `<?xml version="1.0"?>
<tileset name="rock" tilewidth="1" tileheight="1" tilecount="2" columns="2">
<tile id="0"/><tile id="1"><properties><property name="blocks" type="bool" value="true"/></properties></tile></tileset>`;

/**
 * Fills in a flag that the dialog asks for, and tries the files again.
 * @param {Driver} driver
 * @param {string} flag
 * @param {string} value
 */
async function retryWith(driver, flag, value) {
  await driver.overtype(driver.page.locator("dialog").getByLabel(flag, { exact: true }), value);
  await driver.press("Try again");
}

test("a dropped mesh asks for its flags, hides a body, and is kept through drags and a reload", async (context) => {
  const driver = await Driver.visit(context, browser, duel);
  assert.match(await driver.drop({ "level.obj": MESH }), /needs --clearance/);
  await retryWith(driver, "--clearance", "0.5");
  await driver.press("--plane xy");
  await driver.page.getByText("Opened level.obj as the mesh").waitFor();
  assert.deepEqual(await driver.hits(), []);

  await driver.read(({ hitmaskSession }) => void Reflect.set(globalThis, "firstMesh", hitmaskSession.picture?.replay.mesh));
  await driver.drag([3, 0.9], [3, -1]);
  assert.deepEqual(await driver.hits(), ["near"]);
  const isKept = await driver.read(({ hitmaskSession: { picture } }) => {
    return picture?.replay.mesh?.faces.length === 3 && picture.replay.mesh === Reflect.get(globalThis, "firstMesh");
  });
  assert.ok(isKept);
  await driver.assertFilesGiveTheSameHits();

  await driver.go(duel);
  assert.equal(await driver.file("mesh"), MESH);
  await driver.press("Undo");
  assert.deepEqual(await driver.hits(), []);
});

test("a dropped .tmx takes its tile set along, also through a reload", async (context) => {
  const driver = await Driver.visit(context, browser, duel);
  assert.match(await driver.drop({ "rock.tsx": TILE_SET }), /belongs to a \.tmx/);
  assert.match(await driver.drop({ "cave.tmx": MAP, "rock.tsx": TILE_SET }), /--solid is missing/);
  await retryWith(driver, "--solid", "blocks");
  await driver.page.getByText("Opened cave.tmx as the tiles, rock.tsx as the tile set").waitFor();
  assert.deepEqual(await driver.hits(), []);

  await driver.go(duel);
  assert.deepEqual(await driver.hits(), []);
  assert.match(await driver.drop({ "cave.tmx": MAP.replace("1,2,1", "1,1,1") }), /Kept: sets\/rock\.tsx/);
  assert.deepEqual(await driver.hits(), ["near"]);
  const saved = await driver.save();
  assert.match(saved.command, /--tiles cave\.tmx --solid blocks/);
  assert.equal(saved.read("rock.tsx").toString(), TILE_SET);
});

test("a dropped grid asks for the size and the origin of its tiles", async (context) => {
  const driver = await Driver.visit(context, browser, duel);
  const files = { "level.csv": "0,0,1\n0,0,0", "crowd.csv": "id,x,y\nhero,0,0\nnear,4,0\nclose,1,0" };
  assert.match(await driver.drop(files), /needs --tile-size/);
  await retryWith(driver, "--tile-size", "1");
  await driver.press("--tile-origin=-0.5,-0.5");
  await driver.page.getByText("Opened level.csv as the tiles").waitFor();
  assert.deepEqual(await driver.hits(), ["close"]);
});
