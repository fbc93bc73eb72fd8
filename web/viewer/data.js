// What the command recorded, and look-ups in it. `timeline::json` of `hitmask-replay` writes it.

/**
 * Where a body faces, and its further discs, each from its centre and along the world's axes.
 * @typedef {{facing: [number, number], parts: [x: number, y: number, radius: number][]}} FacingAndParts
 */
/**
 * A body from the tick at `time` on. `how` is one of PLACED, WALKED and GONE.
 * @typedef {[x: number, y: number, radius: number, elevation: number, traits: number,
 *   time: number, how: number, build?: FacingAndParts]} State
 */
/** @typedef {{id: string, states: State[]}} Body */
/** @typedef {[left: number, bottom: number, right: number, top: number]} Bounds */
/**
 * @typedef {object} Wall
 * @property {[x0: number, y0: number, x1: number, y1: number]} ends
 * @property {string} facts
 * @property {[comes: number, goes: number]} [span] When a door shuts and opens. Each change holds for the whole tick that ends then.
 * @property {boolean} [isPartial] Whether it has a bottom or a top.
 */
/**
 * The triangles nearest to the casts.
 * @typedef {object} Mesh
 * @property {[x: number, y: number, elevation: number][]} vertices
 * @property {[number, number, number][]} faces
 * @property {number} leftOut
 */
/**
 * Where a mesh is sliced.
 * @typedef {object} Level
 * @property {number} floor The cast's elevation.
 * @property {number[]} tops Of each shade of ground, from the deepest on. The last is the eye's elevation.
 */
/**
 * @typedef {object} Details
 * @property {number} [skill] The one that gave the verdict, if the cast's own has started it.
 * @property {[count: number, first: number, last: number]} [repeats]
 * @property {[number, number]} [at] Where a body that moves was judged.
 * @property {[number, number]} [now] Where it stood when a rewound cast came in.
 * @property {[wall: number, x: number, y: number]} [hidden] The wall, and where the hit would have come from.
 *   The indexes of `blockers` follow those of `walls`.
 * @property {boolean} [absent] Whether the body was out of the crowd. The verdict's words then say when.
 */
/**
 * One kind of verdict of the engine. `time` is that of the first hit or the closest miss. A body's
 * most telling finding comes first.
 * @typedef {[body: number, mark: number, words: number, time: number, details?: Details]} Finding
 */
/** @typedef {[body: number, hit: number, exit: number]} Stay */
/**
 * @typedef {object} Skill
 * @property {string} name
 * @property {string} colour
 * @property {string[]} facts
 * @property {"pulse" | "aura" | "locked" | "lob" | "travel" | "widen" | "front" | "swing"} motion
 */
/**
 * A keyframe of a shape. Each field is interpolated up to the next, except `outline`, an index into `paths`.
 * @typedef {[time: number, x: number, y: number, turn: number, scale: number, radius: number,
 *   outline: number]} Waypoint
 */
/**
 * One shape's life: a cast's own, a copy's, or a started skill's. The track and the footprint are in
 * the frame of `origin` and `facing`; the rest is in the world's.
 * @typedef {object} Flight
 * @property {number} skill
 * @property {number} end
 * @property {[number, number]} origin
 * @property {[number, number]} facing
 * @property {[number, number] | null} centre Of a widening circle or a front, whose outline has radius 1.
 * @property {number} footprint An index into `paths`: all the ground that the shape covers.
 * @property {Waypoint[]} track From the launch on. Not empty.
 * @property {[leaves: number, lands: number, x0: number, y0: number, x1: number, y1: number][]} hops
 * @property {[time: number, x: number, y: number][]} impacts Where it met walls.
 */
/**
 * A row of the casts.
 * @typedef {object} Cast
 * @property {string} label
 * @property {number} skill
 * @property {string[]} facts
 * @property {number} start The row's time, less the rewind.
 * @property {number} rewindMs
 * @property {number} end
 * @property {[number, number]} origin
 * @property {[number, number]} facing
 * @property {Level} [level] If there is a mesh.
 * @property {Bounds} bounds
 * @property {Flight[]} flights
 * @property {number} flightsLeftOut
 * @property {number} hits
 * @property {boolean} listsAllHits
 * @property {boolean} examinedAll
 * @property {Finding[]} findings The hits, and then the misses, the nearest first.
 * @property {Stay[]} stays Of auras: by body, and then by time.
 */
/**
 * @typedef {object} Replay
 * @property {[string, string]} axes
 * @property {number} tickMs
 * @property {number[]} [tickTimes] When a recorded server ticked. Otherwise each multiple of `tickMs` is a tick.
 * @property {Bounds} bounds
 * @property {number} bodiesLeftOut
 * @property {number} wallsLeftOut
 * @property {string[]} traits Bodies' layers, groups and values.
 * @property {string[]} words
 * @property {string[]} paths
 * @property {Skill[]} skills
 * @property {Body[]} bodies
 * @property {Wall[]} walls
 * @property {Mesh} [mesh]
 * @property {Level} [level] For the view of all casts, if there is a mesh.
 * @property {{corners: [x: number, y: number][], facts: string}[]} [blockers] The triangles that hid a body or stopped a shot.
 * @property {Cast[]} casts
 */

export const [HIT, LEFT, CAPPED, OUTSIDE, RULED_OUT, CASTER, UNEXAMINED] = [0, 1, 2, 3, 4, 5, 6];
export const [PLACED, WALKED, GONE] = [0, 1, 2];

/** What the viewer shows. @type {Replay} */
export let replay;

/** @param {Replay} next */
export function setReplay(next) {
  replay = next;
}

/**
 * A binary search: how many of the sorted items come before the first for which `isEarly` is false.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} isEarly
 */
function partitionPoint(items, isEarly) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isEarly(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * When the tick begins that ends at a time.
 * @param {number} end
 */
function tickStart(end) {
  const { tickMs, tickTimes = [] } = replay;
  const before = end < Number.MAX_VALUE ? tickTimes[partitionPoint(tickTimes, (tick) => tick < end) - 1] : undefined;
  return before ?? end - tickMs;
}

/**
 * When the tick ends that holds a time.
 * @param {number} time
 */
export function tickEnd(time) {
  const { tickMs, tickTimes } = replay;
  return tickTimes ? (tickTimes[partitionPoint(tickTimes, (tick) => tick < time)] ?? time) : Math.ceil(time / tickMs) * tickMs;
}

/**
 * A body at a time, if it is in the crowd. A change holds for the whole tick that ends at its time.
 * @param {Body} body
 * @param {number} time
 * @returns {State | null}
 */
export function stateAt({ states }, time) {
  const index = partitionPoint(states, (state) => tickStart(state[5]) < time) - 1;
  if (index < 0 || states[index][6] === GONE) return null;
  const state = states[index];
  if (state[6] !== WALKED || time >= state[5] || index === 0) return state;
  const [x, y] = states[index - 1];
  const ahead = (state[5] - time) / (state[5] - tickStart(state[5]));
  /** @type {State} */
  const walking = [...state];
  walking[0] += (x - state[0]) * ahead;
  walking[1] += (y - state[1]) * ahead;
  return walking;
}

/**
 * The state in which a body was last seen by a time, or else the one in which it will appear.
 * @param {Body} body
 * @param {number} time
 */
export function lastStateBy({ states }, time) {
  return states[Math.max(partitionPoint(states, (state) => tickStart(state[5]) < time) - 1, 0)];
}

/**
 * A body as the engine saw it for a finding.
 * @param {Finding} finding
 * @returns {State}
 */
export function stateAsJudged([body, , , time, details]) {
  const record = replay.bodies[body];
  /** @type {State} */
  const state = [...(stateAt(record, time) ?? lastStateBy(record, time))];
  if (details?.at) [state[0], state[1]] = details.at;
  return state;
}

/**
 * @param {Wall} wall
 * @param {number} time
 */
export function isClosedAt({ span }, time) {
  return !span || (tickStart(span[0]) < time && time <= tickStart(span[1]));
}

/**
 * The triangle that hid a body, unless a wall did.
 * @param {number} wall As in a finding's `hidden`.
 */
export function blockerOf(wall) {
  return replay.blockers?.[wall - replay.walls.length];
}

/**
 * @param {Waypoint[]} track Not empty.
 * @param {number} time
 * @returns {Waypoint}
 */
export function waypointAt(track, time) {
  const next = partitionPoint(track, (waypoint) => waypoint[0] <= time);
  if (next === 0 || next === track.length) return track[Math.max(next - 1, 0)];
  const [from, to] = [track[next - 1], track[next]];
  const share = (time - from[0]) / (to[0] - from[0]);
  const mix = (/** @type {number} */ at) => from[at] + (to[at] - from[at]) * share;
  return [time, mix(1), mix(2), mix(3), mix(4), mix(5), from[6]];
}

/**
 * Each body's most telling finding.
 * @param {Cast} cast
 */
export function mainFindings({ findings }) {
  return findings.filter(([body], index) => index === 0 || findings[index - 1][0] !== body);
}

/**
 * When a body was inside an aura.
 * @param {Cast} cast
 * @param {number} body
 */
export function staysOf({ stays }, body) {
  return stays.slice(partitionPoint(stays, ([other]) => other < body), partitionPoint(stays, ([other]) => other <= body));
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
