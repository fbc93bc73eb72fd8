// Keeps the cast, the time and the body in the page's address, as in `#cast=7&time=1650&body=ogre`.

import { replay } from "./data.js";
/** @import { Place } from "./viewer.js" */

/** Browsers refuse a flood of changes, so after a burst they are spaced out. */
const [WRITE_INTERVAL_MS, BURST_MS] = [350, 5000];
let writtenUntil = -Infinity;
/** @type {Place | null} */
let unwritten = null;

/** @param {string | null} label */
function castsLabelled(label) {
  return replay.casts.filter((cast) => cast.label === label);
}

/**
 * What the address names, as far as this replay has it.
 * @returns {Place}
 */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [time, id] = [Number.parseFloat(fields.get("time") ?? ""), fields.get("body")];
  return {
    cast: castsLabelled(fields.get("cast"))[Number(fields.get("nth") ?? 1) - 1] ?? null,
    time: Number.isFinite(time) ? time : undefined,
    body: replay.bodies.findIndex((body) => body.id === id),
  };
}

/** @param {Place} place */
export function writeAddress(place) {
  const isDue = unwritten !== null;
  unwritten = place;
  if (isDue) return;
  writtenUntil = Math.max(writtenUntil, performance.now() - BURST_MS) + WRITE_INTERVAL_MS;
  const wait = writtenUntil - performance.now();
  if (wait > 0) setTimeout(flushAddress, wait);
  else queueMicrotask(flushAddress);
}

function flushAddress() {
  if (!unwritten) return;
  const { cast, time, body } = unwritten;
  unwritten = null;
  const fields = new URLSearchParams();
  if (cast) {
    fields.set("cast", cast.label);
    // Several casts may have one label.
    const nth = castsLabelled(cast.label).indexOf(cast) + 1;
    if (nth > 1) fields.set("nth", String(nth));
  }
  fields.set("time", String(time));
  if (body >= 0) fields.set("body", replay.bodies[body].id);
  history.replaceState(null, "", `#${fields}`);
}
