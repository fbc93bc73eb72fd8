// The calls beyond a tick. The README of the C interface's tool describes each job.

import { Zone } from "hitmask";
import { BulkServer } from "./hitmask.js";
import type { Recording } from "./recording.js";

const REPEATS = 21;
/** Long enough for the compiler to optimise a job. */
const MIN_MS = 400;

export function timeJobs(recording: Recording, print: (name: string, micros: number[]) => void): void {
  const time = (name: string, job: () => unknown): void => {
    const micros: number[] = [];
    for (const begun = performance.now(); micros.length < REPEATS || performance.now() - begun < MIN_MS; ) {
      const start = performance.now();
      job();
      micros.push((performance.now() - start) * 1000);
    }
    print(name, micros);
  };
  const server = new BulkServer(recording);
  for (const tick of recording.ticks) server.play(tick);
  const { zone } = server;
  const last = recording.ticks[recording.ticks.length - 1];
  const walkers = BigUint64Array.from(last.walkers, (number) => server.handles[number]);
  const queries = last.uses.map((use) => server.cast(use));

  time("holders", () => zone.areasHoldingMany(walkers).casterIds);
  time("bodies", () => zone.getMany(walkers).reduce((sum, body) => sum + body.x, 0));
  time("flights", () => zone.flights().reduce((sum, flight) => sum + flight.x, 0));
  time("masks", () => queries.map((cast) => zone.mask(cast).length));
  time("explain", () => queries.map((cast) => zone.explain(cast, [walkers[0]])[0].text));
  time("snapshot", () => Zone.restore(server.skills, zone.save()).free());

  const points = Array.from(last.walkers, (_, i) => ({ x: last.positions[2 * i], y: last.positions[2 * i + 1] }));
  const doors = points.map(({ x, y }, id) => ({ id, x1: x + 1, y1: y - 3, x2: x + 1, y2: y + 3 }));
  zone.addDoors(doors.filter(({ id }) => id % 10 === 0));
  time("sight", () => zone.sees(points.map(({ x, y }) => ({ x1: x, y1: y, x2: x + 10, y2: y + 5 }))));
}
