// Usage: main.js TICKS ROUNDS bulk|natural
//        main.js TICKS ROUNDS flatbush NODE_SIZE MARGIN MOST_STRAYS

import { init } from "hitmask";
import { FlatbushServer } from "./flatbush.js";
import { BulkServer, NaturalServer } from "./hitmask.js";
import { readRecording } from "./recording.js";

const [path, rounds, name, ...settings] = process.argv.slice(2);
const [nodeSize, margin, mostStrays] = settings.map(Number);
const recording = readRecording(path);
await init();

function round(): number[] {
  const server =
    name === "flatbush"
      ? new FlatbushServer(recording, nodeSize, margin, mostStrays)
      : new (name === "bulk" ? BulkServer : NaturalServer)(recording);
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

// The first round lets the compiler finish.
round();
const times = Array.from({ length: Number(rounds) }, round)
  .flat()
  .sort((a, b) => a - b);
const median = times[times.length >> 1];
const mean = times.reduce((sum, time) => sum + time) / times.length;
console.log(`${[name, ...settings].join("/")} ${median.toFixed(1)} us a tick, mean ${mean.toFixed(1)}`);
