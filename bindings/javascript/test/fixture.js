import { init, Skills, Zone } from "hitmask";

await init();

export const SECOND = 1_000_000_000n;
export const nova = { skill: "nova", x: 0, y: 0 };
export const arrow = { skill: "arrow", x: 0, y: 0 };
export const ids = (hits) => hits.map((hit) => Number(hit.id));
export const story = (events) => events.map((event) => `${event.kind} ${event.reason ?? event.id}`);

/** Bodies 1, 2 and 3 stand at 2, 4 and 8 along the x axis. */
export function scene() {
  const skills = new Skills();
  skills.load(`
    nova = { shape = "circle", radius = 5, order = "nearest" }
    arrow = { shape = "circle", radius = 0.5, motion = "straight", speed = 10, range = 20, max_targets = 1 }`);
  const zone = new Zone(skills);
  const [a, b, c] = zone.insertMany([2, 4, 8].map((x, i) => ({ id: i + 1, x, y: 0, radius: 0.5, layers: 1 << i })));
  return { skills, zone, a, b, c };
}

export function caught(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}
