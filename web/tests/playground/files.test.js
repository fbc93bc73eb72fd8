import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { hitmask, inputs, launch } from "../harness.js";
import { DUEL, Driver, writePlayground } from "./driver.js";
/** @import { TestContext } from "node:test" */

const [opening, duel] = [writePlayground(), writePlayground(...DUEL)];
const browser = await launch();
after(() => browser.close());

const COOKBOOK = ["crowd.csv", "skills.toml", "casts.csv", "moves.csv", "walls.csv"].map((name) => ({
  name,
  path: fileURLToPath(new URL(`../../../examples/cookbook/${name}`, import.meta.url)),
}));

/**
 * @param {TestContext} context
 * @param {string} url
 */
function visit(context, url) {
  return Driver.visit(context, browser, url);
}

/**
 * @param {Driver} driver
 * @param {string[]} flags
 */
async function assertHitsOfRun(driver, flags) {
  const rows = hitmask("run", ...flags, "--format", "csv").split("\n").map((row) => row.split(","));
  assert.deepEqual(new Set(await driver.hits()), new Set(rows.filter((row) => row[3] === "hit").map(([, id]) => id)));
  await driver.assertFilesGiveTheSameHits();
}

test("the cookbook's files, dropped or picked, give the hits of run, in and out", async (context) => {
  const flags = COOKBOOK.flatMap(({ name, path }) => [`--${name.split(".")[0]}`, path]);
  const driver = await visit(context, opening);
  // Under names that do not say what they are.
  const files = COOKBOOK.map(({ path }, number) => [`file${number}.txt`, readFileSync(path, "utf8")]);
  assert.match(await driver.drop(Object.fromEntries(files)), /^Opened/);
  await assertHitsOfRun(driver, flags);
  await driver.page.locator("#picker").setInputFiles(COOKBOOK.map(({ path }) => path));
  await driver.page.getByText("Opened crowd.csv as the crowd").waitFor();
  assert.equal(await driver.file("moves"), readFileSync(COOKBOOK[3].path, "utf8"));
});

test("the command puts a scene into the page, with all its flags", async (context) => {
  const flags = inputs({
    crowd: "Mob;PosX;y;z;height\n// old;1;1;1;0\ngiant;2,5;-3;0;4\nmole;2;-3;1;0\na;1;0;1;0\nb;1;0;2;0\nc;1;0;-2;0\nd;-1;0;2;0",
    skills: 'smite = { shape = "circle", Reach = 5, below = 1, order = "random", max_targets = 3, damage = 7 }',
    casts: "skill,PosX,y,z,time_ms,rewind_ms\nsmite,0,0,0,200,150\nsmite,0,0,0,200,",
    moves: "time_ms,Mob,PosX,z\n150,a,50,1",
  }).concat(
    ..."--plane xz --seed 18446744073709551615 --tick-ms 20 --history-ms 500 --comment // --other-keys ignore".split(" "),
    ...["x=PosX", "id=Mob", "radius=Reach"].flatMap((column) => ["--column", column]),
  );
  await assertHitsOfRun(await visit(context, writePlayground(...flags)), flags);
});

test("a bad file changes nothing, and a doubtful one is asked about", async (context) => {
  const driver = await visit(context, duel);
  const before = await driver.scene();
  assert.match(await driver.drop({ "mobs.csv": "x,y\n1,2\nfoo,3" }), /mobs.csv: line 3.*foo/);
  assert.match(await driver.drop({ "mobs.csv": `x,y\n${"1,2\n".repeat(50_001)}` }), /limit of 50000/);
  const endless = '[cone]\nshape = "circle"\nradius = 9\nintervals_ms = [0.1]\nrepeats = 4e9\nrehit = "always"';
  assert.match(await driver.drop({ "spells.toml": endless }), /limit|at most/);
  assert.match(await driver.drop({ "mobs.csv": "id,x,y,z\np,0,50,0\nq,2,0,0" }), /which axes are the ground/);
  assert.deepEqual(await driver.scene(), before);
  await driver.press("--plane xz");
  await driver.page.getByText("Opened mobs.csv").waitFor();
  assert.equal((await driver.hits()).length, 1);
});

test("a link carries the scene, and a reload keeps what is done to it", async (context) => {
  const sender = await visit(context, duel);
  await sender.page.getByRole("slider", { name: "radius" }).fill("9");
  await sender.settle();
  await sender.page.locator("#share").click();
  const link = await sender.page.getByLabel("link", { exact: true }).inputValue();

  const receiver = await visit(context, opening + new URL(link).hash);
  await receiver.page.getByText("among 4 bodies").waitFor();
  assert.deepEqual(await receiver.scene(), await sender.scene());
  await receiver.page.getByRole("slider", { name: "radius" }).fill("2");
  await receiver.settle();
  await receiver.page.reload();
  assert.deepEqual(await receiver.hits(), []);
  await receiver.press("Undo");
  assert.deepEqual(await receiver.hits(), ["far", "near"]);

  const linkOf = (/** @type {string} */ text) => `${opening}#scene=${deflateSync(text).toString("base64url")}`;
  /** @type {[string, string][]} */
  const bad = [[linkOf("{}").slice(0, -3), "damaged"], [linkOf('{"crowd":1}'), "not a scene"], [linkOf(" ".repeat(5e7)), "more than a link may"]];
  for (const [url, words] of bad) {
    await receiver.page.goto(url);
    await receiver.page.getByText(words).waitFor();
    assert.deepEqual(await receiver.hits(), ["far", "near"]);
  }
});

test("names stay text", async (context) => {
  const name = "</script><img src=x onerror=alert(1)>";
  const files = {
    crowd: `id,x,y,radius,layers,${name}\n${name},3,0,1,${name},${name}`,
    skills: `'${name}' = { shape = "circle", radius = 5 } # ${name}`,
    casts: `cast,skill,x,y\n${name},${name},0,0`,
  };
  const driver = await visit(context, writePlayground(...inputs(files)));
  const { page } = driver;
  await driver.click([3, 0]);
  await driver.settle();
  for (const part of ["#card", "#skills", "#selection", "#paper"]) assert.ok((await page.locator(part).textContent())?.includes(name), part);
  assert.ok((await driver.drop({ [`${name}.csv`]: `x,y\n${name},1` })).includes(name));
  assert.equal(await page.locator("img").count(), 0);
});

const SHEET = '\uFEFFSpawns;;;;\r\nNr;drops;X;Y;note_who\r\nint;string;float;float;string\r\n// old\r\nhero;"2001,2010";0,0;0;me\r\nnear;2001,2010;3,50;0,9;"a; b"\r\n';
const SPELLS = "skill;shape;AoE;damage\r\nnova;circle;5,5;0012\r\n";

test("saving changes only what was edited, in each file's own dialect and encoding", async (context) => {
  const wide = `x1,y1,x2,y2${Array.from({ length: 300 }, (_, n) => `,c${n}`).join("")}\n9,9,9,8${",7".repeat(300)}`;
  const files = { "mobs.csv": Buffer.from(SHEET, "utf16le"), "spells.csv": SPELLS, "fight.csv": "caster,skill,x,y\nhero,nova,0,0", "level.csv": wide };
  const driver = await visit(context, duel);
  await driver.drop(files);
  await driver.page.locator("dialog details").evaluate((details) => details.setAttribute("open", ""));
  await driver.page.locator("dialog").getByLabel("--column").fill("id=Nr\nradius=AoE");
  await driver.page.locator("dialog").getByLabel("--other-keys").selectOption("ignore");
  await driver.press("Try again");
  await driver.press("--comment '//'");
  await driver.page.getByText("Opened mobs.csv as the crowd, spells.csv as the skills").waitFor();
  const untouched = await driver.save();
  for (const [name, content] of Object.entries(files)) assert.deepEqual(untouched.read(name), Buffer.from(content), name);

  await driver.overtype(driver.page.getByLabel("radius, exactly"), "6.25");
  await driver.page.keyboard.press("Enter");
  await driver.click([3.5, 0.9]);
  await driver.overtype(driver.page.locator("#selection").getByLabel("y", { exact: true }), "1.25");
  await driver.page.keyboard.press("Enter");
  const edited = await driver.save();
  assert.equal(edited.read("mobs.csv").toString("utf16le"), SHEET.replace("0,9", "1,25"));
  assert.equal(edited.read("spells.csv").toString(), SPELLS.replace("5,5", "6,25"));
});

test("a drop says what each file was taken for, and asks where that is in doubt", async (context) => {
  const driver = await visit(context, duel);
  const crowd = await driver.file("crowd");
  assert.match(await driver.drop({ "boss_casts.csv": "id,skill,x,y,facing_deg,caster\n1,cone,0,0,90,hero" }), /boss_casts.csv as the casts/);
  assert.deepEqual(await driver.hits(), ["side"]);
  assert.match(await driver.drop({ "boss.csv": "skil,x,y\ncone,0,0" }), /did you mean `skill`/);
  assert.match(await driver.drop({ "boss.csv": "id,skill,x,y\n1,cone,0,0" }), /not clear what this file is/);
  await driver.page.getByLabel("What boss.csv is").selectOption("casts");
  await driver.press("Try again");
  await driver.page.getByText("boss.csv as the casts").waitFor();
  assert.equal(await driver.file("crowd"), crowd);
});

test("the demo gives way to a crowd, which stays as it is and keeps its moves", async (context) => {
  const driver = await visit(context, opening);
  await driver.drag([9.5, 2.6], [10.5, 3.5]);
  const crowd = "id,x,y\na,0,0\nb,2,0\n";
  assert.match(await driver.drop({ "mobs.csv": crowd }), /Left out: the demo's walls.csv/);
  assert.deepEqual([await driver.file("crowd"), await driver.file("walls")], [crowd, ""]);
  await driver.drop({ "steps.csv": "time_ms,id,x\n50,b,3" });
  assert.match(await driver.drop({ "mobs.csv": crowd }), /Kept: steps.csv/);
  assert.match(await driver.drop({ "mobs.csv": "id;x;y\na;0,5;0\nb;1.500;0" }), /line 3.*1\.500/);
});
