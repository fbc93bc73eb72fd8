// Usage: main.js TICKS ROUNDS bulk|natural|judged|jobs
//        main.js TICKS ROUNDS flatbush NODE_SIZE MARGIN MOST_STRAYS

import { init } from "hitmask";
import { FlatbushServer } from "./flatbush.js";
import { BulkServer, NaturalServer } from "./hitmask.js";
import { timeJobs } from "./jobs.js";
import { readRecording } from "./recording.js";

const [path, rounds, name, ...settings] = process.argv.slice(2);
const [nodeSize, margin, mostStrays] = settings.map(Number);
const recording = readRecording(path);
await init();

function round(): number[] {
  const server =
    name === "flatbush"
      ? new FlatbushServer(recording, nodeSize, margin, mostStrays)
      : new (name === "natural" ? NaturalServer : BulkServer)(recording);
  if (name === "judged" && server instanceof BulkServer) server.judge = () => "hit";
  return recording.ticks.map((tick, number) => {
    const start = performance.now();
    const tally = server.play(tick);
    const micros = (performance.now() - start) * 1000;
    if (tally.hits !== tick.expected.hits || tally.sumOfIds !== tick.expected.sumOfIds) {
      const isGraze = server instanceof FlatbushServer && server.differsByGraze(tick, tally);
      if (!isGraze) throw new Error(`tick ${number} has other hits than in Rust`);
    }
    return micros;
  });
}

function print(label: string, times: number[]): void {
  const median = times.sort((a, b) => a - b)[times.length >> 1];
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  console.log(`${label} ${median.toFixed(2)} us, mean ${mean.toFixed(1)}`);
}

if (name === "jobs") {
  timeJobs(recording, print);
} else {
  // The first round lets the compiler finish.
  round();
  print([name, ...settings].join("/"), Array.from({ length: Number(rounds) }, round).flat());
}
