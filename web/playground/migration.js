// Reads scenes in their first format, which links and browsers still hold: five texts and a `setup`,
// stored once for each page.

import { openDatabase, outcome } from "./database.js";
import { Project } from "./project.js";
/** @import { Flags, Scene } from "./scene.js" */

/**
 * @typedef {object} FirstSetup
 * @property {boolean} [isXz]
 * @property {number} [tickMs]
 * @property {string} [seed]
 * @property {number | null} [historyMs]
 * @property {string | null} [zeroGroup]
 * @property {string[]} [columns] If it is there, `height` and `parts` were read only if it names them.
 * @property {boolean} [ignoresOtherKeys]
 * @property {boolean} [walks]
 */
/** @typedef {{skills: string, crowd: string, casts: string, moves: string, walls: string, setup: FirstSetup}} FirstScene */

/** Both the database's name, and the start of each key. A hash and the page's path follow. */
const FIRST_STORE = "hitmask playground";

/**
 * @param {FirstScene} scene
 * @returns {Scene}
 */
export function upgraded({ skills, crowd, casts, moves, walls, setup }) {
  const hasRows = (/** @type {string} */ table) => /\n./.test(table);
  const tables = Object.entries({ crowd, casts, moves, walls }).filter(([kind, text]) => kind === "crowd" || kind === "casts" || hasRows(text));
  const has = (/** @type {string} */ table, /** @type {string} */ heading) => table.split("\n", 1)[0].toLowerCase().split(",").includes(heading);
  const hasZ = tables.some(([, text]) => ["z", "z1", "toward_z"].some((heading) => has(text, heading)));
  const unread = setup.columns ? ["height", "parts"].filter((name) => !setup.columns?.includes(name) && !skills.includes(`"${name}"`)) : [];
  const values = {
    column: unread.filter((name) => has(crowd, name) || has(moves, name)).map((name) => `${name}=`),
    comment: [tables.some(([, text]) => /^[" ]*(#|\/\/)/m.test(text)) && "none"],
    "history-ms": [setup.historyMs?.toString()],
    "other-keys": [setup.ignoresOtherKeys && "ignore"],
    plane: [setup.isXz ? "xz" : hasZ && "xy"],
    seed: [setup.seed !== "0" && setup.seed],
    "tick-ms": [setup.tickMs !== 50 && setup.tickMs?.toString()],
    "zero-group": [setup.columns && /(^|,)0(,|$)/m.test(crowd + moves) && /_group/.test(skills) && !isDemoCrowd(crowd) ? "named" : setup.zeroGroup],
  };
  /** @type {Flags} */
  const flags = {};
  for (const [name, all] of Object.entries(values)) {
    const given = all.flatMap((value) => value || []);
    if (given.length > 0) flags[name] = given;
  }
  const files = Object.fromEntries(tables.map(([kind, text]) => [kind, { name: `${kind}.csv`, text, isDemo: kind !== "moves" && isDemoCrowd(crowd) }]));
  files.skills = { name: "skills.toml", text: skills, isDemo: skills.startsWith("# Shockwave\n") };
  return { files, flags, walks: setup.walks ?? false };
}

/** @param {string} crowd */
function isDemoCrowd(crowd) {
  return crowd.startsWith("id,x,y,radius,layers,side,party,health,facing_deg\nhero,");
}

/**
 * The projects that this browser has stored in the first format, for whatever page. They stay there.
 * @param {Set<IDBValidKey>} skipped Keys.
 * @param {Scene} opening Goes with a draft that was stored without a scene.
 */
export async function firstFormatProjects(skipped, opening) {
  const database = await openDatabase(FIRST_STORE, ["work"]);
  const store = () => database.transaction("work").objectStore("work");
  const keys = new Set([...(await outcome(store().getAllKeys())).map(String), ...Object.keys(localStorage)]);
  const found = [];
  for (const key of [...keys].filter((key) => key.startsWith(`${FIRST_STORE} `) && !skipped.has(key))) {
    /** @type {{scene: FirstScene, past: FirstScene[], future: FirstScene[]} | undefined} */
    const work = await outcome(store().get(key));
    const draft = JSON.parse(localStorage.getItem(key) ?? "null")?.draft ?? null;
    if (!work && draft === null) continue;
    const [first, ...later] = work ? [...work.past, work.scene].map(upgraded) : [opening];
    const path = key.split(" ").slice(3).join(" ");
    const project = new Project(`Earlier work in ${path.split("/").at(-1) || path}`, { scene: first, draft: null });
    for (const scene of later) project.commit({ scene, draft: null });
    project.commit({ ...project.state, draft });
    const { state, position } = project;
    for (const scene of [...(work?.future ?? [])].reverse()) project.commit({ scene: upgraded(scene), draft: null });
    found.push({ key, path, project: new Project(project.name, state, project.steps, position) });
  }
  database.close();
  return found;
}
