// Prints how long each action takes until its hits are shown, in a small and in large crowds.

import { launch } from "../harness.js";
import { Driver, writePlayground } from "./driver.js";
/** @import { Edit, Thing } from "../../playground/scene.js" */
/** @import { Job } from "../../playground/session.js" */
/** @import { Globals } from "./driver.js" */

/** @type {[bodies: number, walks: boolean][]} */
const CROWDS = [[200, true], [5_000, false], [5_000, true], [40_000, false]];

/**
 * Runs in the page, and gives each action's median in milliseconds.
 * @param {Globals} globals
 */
async function timeActions({ hitmaskSession: session }) {
  /** @param {Job} job */
  const ask = (job) => new Promise((onShown, fail) => session.ask({ ...job, onShown, onRefused: ({ mistake }) => fail(new Error(mistake)) }));
  /** @param {(step: number) => Edit} edit */
  const gesture = (edit, gesture = {}) => (/** @type {number} */ step) => ask({ edit: edit(step), gesture });
  /** @param {Thing} thing */
  const drag = (thing) => gesture((step) => ({ do: "shift", thing, by: [0, step / 5] }));
  if (!session.picture) throw new Error("no scene is shown");
  const { dials: [dial], text, replay } = session.picture;
  /** @type {Record<string, (step: number) => Promise<unknown>>} */
  const actions = {
    "drag the aim": drag({ kind: "aim", row: 0 }),
    "drag the caster": drag({ kind: "caster", row: 0 }),
    "drag a body": drag({ kind: "body", id: replay.bodies[99].id }),
    "drag a wall": drag({ kind: "wall", row: 0, end: 0 }),
    "move a slider": gesture((step) => ({ do: "turnDial", skill: dial.skill, key: dial.key, value: dial.value + step / 20 })),
    "type a skill": gesture((step) => ({ do: "writeSkills", text: `${text}\n[new]\nshape = "circle"\nradius = ${step}\n` })),
    "add a body": (step) => ask({ edit: { do: "addBody", at: [step, 1], like: null } }),
    undo: () => ask({ travel: -1 }),
    "save the files": () => session.files(),
    "open files": () => ask({ create: { name: "copy", upload: { files: Object.values(session.scene.files) } } }),
  };
  /** @type {Record<string, number>} */
  const medians = {};
  for (const [name, act] of Object.entries(actions)) {
    const times = [];
    const steps = name.startsWith("drag") ? 60 : 15;
    for (let step = 1; step <= steps; step++) {
      const start = performance.now();
      await act(step);
      times.push(performance.now() - start);
    }
    medians[name] = Math.round(times.sort((a, b) => a - b)[steps >> 1]);
  }
  return medians;
}

const url = writePlayground();
const browser = await launch();
/** @type {Record<string, Record<string, number>>} */
const table = {};
for (const [bodies, walks] of CROWDS) {
  const driver = await Driver.open(browser, url);
  await driver.page.locator("#walks").setChecked(walks);
  await driver.overtype(driver.page.locator("#count"), String(bodies));
  await driver.press("Scatter");
  for (const [action, ms] of Object.entries(await driver.read(timeActions))) {
    (table[action] ??= {})[`${bodies} ${walks ? "walking" : "standing"}`] = ms;
  }
  await driver.page.context().close();
}
await browser.close();
console.table(table);
