// What the page and the engine say to each other. The crate `hitmask-playground` has the other half.

/** @import { Recording } from "../viewer/data.js" */

/** @typedef {[x: number, y: number]} Point */
/**
 * @typedef {object} Setup
 * @property {boolean} isXz
 * @property {number} tickMs
 * @property {string} seed
 * @property {number | null} historyMs
 * @property {string | null} zeroGroup
 * @property {boolean} ignoresOtherKeys
 * @property {boolean} walks
 */
/**
 * The text of the files that `hitmask run` reads. Only the engine changes it.
 * @typedef {{skills: string, crowd: string, casts: string, moves: string, walls: string, setup: Setup}} Scene
 */
/**
 * @typedef {{kind: "caster" | "aim", row: number} | {kind: "body", id: string}
 *   | {kind: "wall", row: number, end: number | null}} Thing
 */
/**
 * @typedef {{do: "shift", thing: Thing, by: Point}
 *   | {do: "remove", thing: Thing}
 *   | {do: "setCell", thing: Thing, column: string, text: string}
 *   | {do: "addBody", at: Point, like: string | null}
 *   | {do: "addCast", at: Point, toward: Point | null, like: number}
 *   | {do: "addWall", from: Point, to: Point}
 *   | {do: "scatter", count: number, seed: number}
 *   | {do: "useSkill", row: number, skill: string}
 *   | {do: "writeSkills", text: string}
 *   | {do: "turnDial", skill: string, key: string, value: number}
 *   | {do: "setUp", setup: Setup}} Edit
 */
/** @typedef {{files: [name: string, base64: string][], isXz: boolean | null}} Upload */
/** @typedef {{skill: string, key: string, value: number, min: number, max: number, step: number}} Dial */
/**
 * @typedef {object} Handle
 * @property {string} skill
 * @property {string} key
 * @property {number} value
 * @property {Point} at
 * @property {[value: number, x: number, y: number][]} rail Where it can be dragged to.
 */
/**
 * @typedef {object} Walk
 * @property {number} stepMs
 * @property {Point[][]} gaits How far from its start a body of size 1 is after each step.
 * @property {[body: number, gait: number, size: number][]} strollers
 */
/**
 * @typedef {object} Picture
 * @property {Recording} recording Of a stroller it has only the start.
 * @property {boolean} explainsMisses
 * @property {Walk} walk
 * @property {Record<number, string | undefined>} trueIds Where the recording has escaped them.
 * @property {{skill: string, at: Point, aim: Point, hasAim: boolean}[]} casts
 * @property {number | null} cast The one whose skill is being edited.
 * @property {[Point, Point][]} walls
 * @property {{name: string, isStartedByAnother: boolean}[]} skills
 * @property {Dial[]} dials
 * @property {Handle[]} handles
 * @property {[first: number, last: number] | null} lines Of that cast's skill.
 * @property {[column: string, text: string][]} cells The selection's row.
 * @property {string[]} warnings
 */
/** @typedef {{scene: Scene, picture: Picture, added: Thing | null, notes: string[]}} Shown */
/** @typedef {{files: [name: string, text: string][], command: string}} Files */
/** @typedef {{mistake: string}} Refusal */

export const FILES = /** @type {const} */ (["skills", "crowd", "casts", "moves", "walls"]);

/**
 * The new scene, sharing with the old one the texts that are the same, so that undo takes little
 * room. If nothing differs, it is the old one.
 * @param {Scene} scene
 * @param {Scene} old
 */
export function sharing(scene, old) {
  const same = FILES.filter((file) => scene[file] === old[file]);
  if (same.length === FILES.length && JSON.stringify(scene.setup) === JSON.stringify(old.setup)) return old;
  return { ...scene, ...Object.fromEntries(same.map((file) => [file, old[file]])) };
}

/**
 * The latest scenes that fit in so many characters.
 * @param {Scene[]} scenes
 * @param {number} room
 */
export function latestWithin(scenes, room) {
  let first = scenes.length;
  for (; first > 0; first--) {
    const [scene, later] = [scenes[first - 1], scenes.at(first)];
    for (const file of FILES) room -= scene[file] === later?.[file] ? 0 : scene[file].length;
    if (room < 0) break;
  }
  return scenes.slice(first);
}
