// What the page and the picture say of a body that was out of the crowd, or out of a cast's reach.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { hitmask, inputs, launch, open, pointAt } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const skills = `
  bolt = { shape = "circle", radius = 0.5, motion = "straight", speed = 10, range = 20 }
  seeker = { shape = "circle", radius = 0.5, motion = "homing", speed = 10, range = 20 }
  smite = { motion = "locked", speed = 10 }
  grenade = { motion = "straight", speed = 10, range = 10, hits_path = false, then = [{ skill = "blast", on = "end" }] }
  rocket = { shape = "circle", radius = 0.1, motion = "straight", speed = 10, range = 12, then = [{ skill = "blast", on = "end" }] }
  mortar = { motion = "straight", speed = 10, range = 20, hits_path = false, then = [{ skill = "blast", on = "end" }] }
  blast = { shape = "circle", radius = 4 }
  slam = { shape = "circle", radius = 12, windup_ms = 800 }
  nova = { shape = "circle", radius = 12 }
  chain = { shape = "rect", length = 9, width = 4, max_targets = 1, hops = 2, hop_range = 9, hop_speed = 10 }
  picky = { shape = "circle", radius = 0.5, motion = "straight", speed = 10, range = 20, any_of = ["enemy"] }
  meteor = { shape = "circle", radius = 2, at = "target", walls = "block" }`;

const dies = (/** @type {number} */ time) => `${time},orc,,,true`;
/**
 * The orc stands at 10 and `y`. A `cast` is a skill, a time, a rewind and a target.
 * @type {{name: string, cast: string, moves: string, verdict: string, y?: number, spawns?: boolean}[]}
 */
const cases = [
  { name: "a straight shot", cast: "bolt,0,,", moves: dies(310), verdict: "gone at 310 ms" },
  { name: "a shot that would have passed by", cast: "bolt,0,,", y: 2, moves: dies(310), verdict: "gone at 310 ms" },
  { name: "a shot that had passed by", cast: "bolt,0,,", y: 2, moves: dies(1500), verdict: "outside by 1.5" },
  { name: "a shot for another layer", cast: "picky,0,,", moves: dies(310), verdict: "wrong layer" },
  { name: "a homing shot", cast: "seeker,0,,orc", moves: dies(310), verdict: "gone at 310 ms" },
  { name: "a locked shot", cast: "smite,0,,orc", moves: dies(310), verdict: "gone at 310 ms" },
  { name: "a grenade", cast: "grenade,0,,", moves: dies(310), verdict: "gone at 310 ms" },
  { name: "the blast of a rocket that had passed by", cast: "rocket,0,,", y: 1, moves: dies(1150), verdict: "gone at 1150 ms" },
  { name: "a wind-up", cast: "slam,0,,", moves: dies(310), verdict: "gone at 310 ms" },
  { name: "a hop", cast: "chain,0,,", moves: dies(310), verdict: "gone at 310 ms" },
  { name: "a later cast", cast: "nova,900,,", moves: dies(310), verdict: "gone at 310 ms" },
  { name: "a death within a lag", cast: "nova,400,200,", moves: dies(310), verdict: "gone at 310 ms, within the lag" },
  { name: "a respawn", cast: "bolt,0,,", moves: `${dies(310)}\n1500,orc,10,0,`, verdict: "gone at 310 ms, back at 1500 ms" },
  { name: "a spawn behind a shot", cast: "bolt,0,,", spawns: true, moves: "1500,orc,10,0,", verdict: "not yet in the crowd: added at 1500 ms" },
  { name: "a spawn beside a shot's way", cast: "bolt,0,,", y: 2, spawns: true, moves: "300,orc,10,2,", verdict: "outside by 1.5" },
  { name: "a spawn under a lob's way", cast: "mortar,0,,", spawns: true, moves: "1500,orc,10,0,", verdict: "outside by 6" },
  { name: "a spawn within a lag", cast: "nova,400,200,", spawns: true, moves: "310,orc,10,0,", verdict: "not yet in the crowd: added at 310 ms, within the lag" },
];

for (const { name, cast, moves, verdict, y = 0, spawns } of cases) {
  test(`${name}: the card, the list, the picture and --explain say "${verdict}"`, async (context) => {
    const flags = inputs({
      skills,
      crowd: `id,x,y,layers\nimp,2,1.5,enemy\n${spawns ? "" : `orc,10,${y},`}`,
      casts: `skill,time_ms,rewind_ms,target,x,y\n${cast},0,0`,
      moves: `time_ms,id,x,y,gone\n${moves}`,
    });
    const { page, complaints } = await open(browser, flags);
    context.after(() => page.close());
    const row = page.locator("#bodies button", { hasText: "orc" });
    assert.equal(await row.locator(".tally").innerText(), verdict);
    await row.click();
    assert.equal(await page.locator("#card .verdict b").innerText(), verdict);
    await page.locator("#time").press("End");
    assert.ok((await pointAt(page, 10, y))?.includes(verdict), "it can be pointed at where it stood");
    assert.deepEqual(complaints, []);

    assert.ok(hitmask("run", ...flags, "--explain", "orc").includes(verdict));
    const picture = `${flags[1]}.svg`;
    hitmask("draw", ...flags, "--out", picture);
    const [, title] = /<title>(orc[^<]*)/.exec(readFileSync(picture, "utf8")) ?? [];
    assert.ok(title?.includes(`(1): ${verdict}`), title);
  });
}

test("a cast that a wall kept from being placed hides only those that it would have hit", async (context) => {
  const flags = inputs({
    skills,
    crowd: "id,x,y,layers\norc,10,0,enemy\nimp,10,5,enemy",
    casts: "skill,target,x,y\nmeteor,orc,0,0",
    walls: "id,x1,y1,x2,y2\ngate,5,-1,5,1",
  });
  const { page } = await open(browser, flags);
  context.after(() => page.close());
  const verdictOf = (/** @type {string} */ id) => page.locator("#bodies button", { hasText: id }).locator(".tally").innerText();
  assert.equal(await verdictOf("orc"), "hidden by wall gate");
  assert.equal(await verdictOf("imp"), "outside by 3");
});
