// What the command recorded, and look-ups in it. `film::json` of `hitmask-replay` writes it.

/**
 * A body from the tick at `time` on. `how` is one of PLACED, WALKED and GONE.
 * @typedef {[x: number, y: number, radius: number, elevation: number, layers: number,
 *   time: number, how: number]} State
 */
/** @typedef {{id: string, states: State[]}} Body */
/** @typedef {[time: number, x: number, y: number, radius: number]} Waypoint */
/** @typedef {[left: number, bottom: number, right: number, top: number]} Bounds */
/**
 * One verdict of the engine, given `count` times between `first` and `last`. `time` is that of the
 * first hit or the closest miss. A body's most telling finding comes first.
 * @typedef {[body: number, mark: number, words: number, time: number, count?: number,
 *   first?: number, last?: number]} Finding
 */
/** @typedef {[body: number, hit: number, exit: number]} Stay */
/**
 * @typedef {object} Skill
 * @property {string} name
 * @property {string} colour
 * @property {string[]} facts
 * @property {"still" | "locked" | "travel" | "widen" | "expand"} motion
 * @property {{centre: [number, number], path: string} | null} front A path of radius 1.
 */
/**
 * Paths and the track are in the cast's frame; the rest is in the world's.
 * @typedef {object} Cast
 * @property {string} label
 * @property {number} skill
 * @property {string[]} facts
 * @property {number} start
 * @property {number} launch
 * @property {number} end
 * @property {[number, number]} origin
 * @property {[number, number]} facing
 * @property {Bounds} bounds
 * @property {number} outline An index into `paths`.
 * @property {number} footprint An index into `paths`: all the ground that the shape covers.
 * @property {Waypoint[]} track
 * @property {[time: number, x0: number, y0: number, x1: number, y1: number][]} hops
 * @property {number} hits
 * @property {boolean} listsAllHits
 * @property {boolean} examinedAll
 * @property {Finding[]} findings The hits, and then the misses, the nearest first.
 * @property {Stay[]} stays Of an aura: by body, and then by time.
 */
/**
 * @typedef {object} Recording
 * @property {[string, string]} axes
 * @property {number} tickMs
 * @property {Bounds} bounds
 * @property {number} bodiesLeftOut
 * @property {string[]} layers
 * @property {string[]} words
 * @property {string[]} paths
 * @property {Skill[]} skills
 * @property {Body[]} bodies
 * @property {Cast[]} casts
 */

export const [HIT, LEFT, CAPPED, OUTSIDE, RULED_OUT, CASTER, UNEXAMINED] = [0, 1, 2, 3, 4, 5, 6];
export const [PLACED, WALKED, GONE] = [0, 1, 2];

/** What the viewer shows. @type {Recording} */
export let recording;

/** @param {Recording} next */
export function setRecording(next) {
  recording = next;
}

/**
 * How many of the items, which are in order, are early.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} isEarly
 */
function countEarly(items, isEarly) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isEarly(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * A body at a time, if it is there. A change takes up the tick that ends at its time.
 * @param {Body} body
 * @param {number} time
 * @returns {State | null}
 */
export function stateAt({ states }, time) {
  const { tickMs } = recording;
  const index = countEarly(states, (state) => state[5] - tickMs < time) - 1;
  if (index < 0 || states[index][6] === GONE) return null;
  const state = states[index];
  if (state[6] !== WALKED || time >= state[5] || index === 0) return state;
  const [x, y] = states[index - 1];
  const ahead = (state[5] - time) / tickMs;
  /** @type {State} */
  const walking = [...state];
  walking[0] += (x - state[0]) * ahead;
  walking[1] += (y - state[1]) * ahead;
  return walking;
}

/**
 * A body as the engine saw it for a finding: a still shape sees the end of the tick.
 * @param {Cast} cast
 * @param {Finding} finding
 */
export function stateAsJudged(cast, [body, , , time]) {
  const { motion } = recording.skills[cast.skill];
  const seesWalks = motion !== "still" && motion !== "locked";
  const tick = Math.ceil(time / recording.tickMs) * recording.tickMs;
  return stateAt(recording.bodies[body], seesWalks ? time : tick);
}

/**
 * @param {Waypoint[]} track Not empty.
 * @param {number} time
 * @returns {Waypoint}
 */
export function waypointAt(track, time) {
  const next = countEarly(track, (waypoint) => waypoint[0] <= time);
  if (next === 0 || next === track.length) return track[Math.max(next - 1, 0)];
  const [from, to] = [track[next - 1], track[next]];
  const share = (time - from[0]) / (to[0] - from[0]);
  const mix = (/** @type {number} */ at) => from[at] + (to[at] - from[at]) * share;
  return [time, mix(1), mix(2), mix(3)];
}

/**
 * Each body's most telling finding.
 * @param {Cast} cast
 */
export function headlines({ findings }) {
  return findings.filter(([body], index) => index === 0 || findings[index - 1][0] !== body);
}

/**
 * When a body was inside an aura.
 * @param {Cast} cast
 * @param {number} body
 */
export function staysOf({ stays }, body) {
  return stays.slice(countEarly(stays, ([other]) => other < body), countEarly(stays, ([other]) => other <= body));
}

/**
 * Whether a body is out of an aura that it was in. The exits at a cast's end do not count, or the
 * last picture of every aura would show no hit.
 * @param {Cast} cast
 * @param {number} body
 * @param {number} time
 */
export function hasLeft(cast, body, time) {
  const stay = staysOf(cast, body).filter(([, hit]) => hit <= time).at(-1);
  return stay !== undefined && stay[2] <= time && stay[2] < cast.end;
}

/** @param {number} milliseconds */
export function timeText(milliseconds) {
  return `${Number(milliseconds.toFixed(1))} ms`;
}
