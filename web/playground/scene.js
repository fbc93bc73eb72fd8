// What the page and the engine say to each other. The crate `hitmask-playground` has the other half.

/** @import { Replay } from "../viewer/data.js" */

/** @typedef {[x: number, y: number]} Point */
/**
 * A file's own bytes: as `text` if they are UTF-8, and else in `base64`.
 * A `.tmx` has its tile sets and templates in `linked`, named by their paths from its folder.
 * @typedef {{name: string, text?: string, base64?: string, isDemo?: boolean, linked?: SceneFile[]}} SceneFile
 */
/** @typedef {Record<string, string[]>} Flags The values of each flag that is given, by its name. */
/** @typedef {{name: string, choices: string[], hint: string, repeats: boolean}} Flag */
/**
 * The files that `hitmask run` reads, by their kind, and its flags. Only the engine changes them.
 * @typedef {{files: Record<string, SceneFile>, flags: Flags, walks: boolean}} Scene
 */
/** @typedef {{scene: Scene, flags: Flag[], kinds: string[]}} Opening What the page was written with. */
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
 *   | {do: "writeSkills", text: string, addsColumns?: boolean}
 *   | {do: "turnDial", skill: string, key: string, value: number}
 *   | {do: "addGroup", name: string}
 *   | {do: "setFlags", flags: Flags}
 *   | {do: "setWalking", walks: boolean}} Edit
 */
/** @typedef {{files: SceneFile[], kinds?: (string | null)[], flags?: Flags, addsColumns?: boolean}} Upload */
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
 * @property {Replay} replay Of a stroller it has only the start.
 * @property {number[] | null} places If the replay has only the bodies that may have changed: their indexes among all.
 * @property {boolean} explainsMisses
 * @property {Walk} walk
 * @property {Record<number, string | undefined>} trueIds Where the replay has escaped them.
 * @property {{skill: string, at: Point, aim: Point, hasAim: boolean}[]} casts
 * @property {number | null} cast The one whose skill is being edited.
 * @property {[Point, Point][]} walls
 * @property {{name: string, isStartedByAnother: boolean}[]} skills
 * @property {Dial[]} dials
 * @property {Handle[]} handles
 * @property {string} text The skills, as the editor shows them.
 * @property {[first: number, last: number] | null} lines Of that cast's skill.
 * @property {[column: string, text: string][]} cells The selection's row.
 * @property {string[]} warnings
 */
/**
 * `kinds` says what each uploaded file was taken for, or null where that is in doubt.
 * @typedef {{scene: Scene, picture: Picture, added: Thing | null, notes: string[], kinds: (string | null)[]}} Shown
 */
/** @typedef {{files: SceneFile[], command: string}} Files */
/** @typedef {{mistake: string, missingColumns?: string[], kinds?: (string | null)[]}} Refusal */

/**
 * The new scene, sharing with the old one the files that are the same. If nothing differs, it is
 * the old one.
 * @param {Scene} scene
 * @param {Scene} old
 * @returns {Scene}
 */
export function sharing(scene, old) {
  const files = Object.entries(scene.files).map(([kind, file]) => {
    const known = old.files[kind];
    const isSame = known?.name === file.name && known.text === file.text && known.base64 === file.base64;
    return /** @type {const} */ ([kind, isSame ? known : file]);
  });
  const hasSameFiles = files.length === Object.keys(old.files).length && files.every(([kind, file]) => file === old.files[kind]);
  const isSame = hasSameFiles && JSON.stringify({ ...scene, files: null }) === JSON.stringify({ ...old, files: null });
  return isSame ? old : { ...scene, files: Object.fromEntries(files) };
}
