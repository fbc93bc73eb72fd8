// A drag changes few of the bodies, so the engine sends only those, and the rest come from the
// picture before.

import { addStrolls } from "./strolls.js";
/** @import { Edit, Picture } from "./scene.js" */

/**
 * The ids of the bodies that an edit changes, apart from casters, or null if it may change any.
 * @param {Edit} edit
 */
export function changedBodies(edit) {
  if (edit.do === "turnDial") return [];
  // A wall changes where bodies can walk.
  if (edit.do !== "shift" || edit.thing.kind === "wall") return null;
  return edit.thing.kind === "body" ? [edit.thing.id] : [];
}

/**
 * Gives a picture the bodies that it has left out, if any, and writes out the walks of its own.
 * @param {Picture} picture
 * @param {Picture} before
 */
export function complete(picture, { replay: known }) {
  const { replay, places } = picture;
  if (!places) return;
  const traits = [...new Set([...known.traits, ...replay.traits])];
  const traitIndexes = replay.traits.map((text) => traits.indexOf(text));
  for (const state of replay.bodies.flatMap(({ states }) => states)) state[4] = traitIndexes[state[4]];
  addStrolls(picture);
  const bodies = [...known.bodies];
  replay.bodies.forEach((body, index) => (bodies[places[index]] = body));
  for (const row of replay.casts.flatMap(({ findings, stays }) => [...findings, ...stays])) row[0] = places[row[0]];
  Object.assign(replay, { bodies, traits, bodiesLeftOut: known.bodiesLeftOut });
}
