// Writes out the walk, which the engine sends in short, as the viewer's states.

import { WALKED } from "../viewer/data.js";
/** @import { State } from "../viewer/data.js" */
/** @import { Picture } from "./scene.js" */

/** By all that they follow from. A drag changes few of them. @type {Map<string, State[]>} */
let knownStrolls = new Map();

/** @param {Picture} picture */
export function addStrolls({ replay, places, walk: { stepMs, gaits, strollers } }) {
  const used = new Map();
  for (const [body, gait, size] of strollers) {
    const [start] = replay.bodies[body].states;
    const key = `${start} ${gait} ${size} ${stepMs}`;
    /** @type {(offset: number[], step: number) => State} */
    const after = ([x, y], step) => {
      /** @type {State} */
      const state = [...start];
      [state[0], state[1], state[5], state[6]] = [start[0] + x * size, start[1] + y * size, (step + 1) * stepMs, WALKED];
      return state;
    };
    const states = knownStrolls.get(key) ?? [start, ...gaits[gait].map(after)];
    used.set(key, states);
    replay.bodies[body].states = states;
  }
  if (!places) knownStrolls = used;
}
