// Reads a file of ticks, whose format is in the README of the C interface.

import { readFileSync } from "node:fs";
import { Body, Cast } from "#header";

/** 64 bits, also in halves, so that the peer need not pay for `bigint`. */
export interface Bits {
  whole: bigint;
  low: number;
  high: number;
}

export interface Spawn {
  id: Bits;
  layers: Bits;
  x: number;
  y: number;
  radius: number;
  elevation: number;
}

export interface Use {
  /** From 0. */
  skill: number;
  x: number;
  y: number;
  directionX: number;
  directionY: number;
  /** A body's number, or -1. */
  caster: number;
  carrier: number;
  timeNs: number;
  /** 0 is everyone. */
  anyOf: Bits;
  noneOf: Bits;
}

export interface Tick {
  walkers: Uint32Array;
  positions: Float32Array;
  flagged: Uint32Array;
  layers: Bits[];
  fallen: Uint32Array;
  successors: Spawn[];
  starts: Use[];
  uses: Use[];
  expected: Tally;
}

export interface Tally {
  hits: number;
  /** Modulo 2^32. */
  sumOfIds: number;
}

export interface Recording {
  skills: string;
  bodies: Spawn[];
  /** 0 if the scene has only queries. */
  tickMs: number;
  ticks: Tick[];
}

export interface Server {
  play(tick: Tick): Tally;
}

export function readRecording(path: string): Recording {
  const { buffer } = new Uint8Array(readFileSync(path));
  const view = new DataView(buffer);
  let end = 8;
  const take = (bytes: number): number => {
    const start = end;
    end += Math.ceil(bytes / 8) * 8;
    return start;
  };
  const words = (count: number): Uint32Array => new Uint32Array(buffer, take(4 * count), count);
  const rows = <Row>(count: number, size: number, read: (at: number) => Row): Row[] => {
    const first = take(count * size);
    return Array.from({ length: count }, (_, i) => read(first + i * size));
  };
  const float = (at: number): number => view.getFloat32(at, true);
  const int = (at: number): number => view.getInt32(at, true);
  const bits = (at: number): Bits => ({ whole: view.getBigUint64(at, true), low: int(at), high: int(at + 4) });
  const spawn = (at: number): Spawn => ({
    id: bits(at + Body.at.id),
    layers: bits(at + Body.at.layers),
    x: float(at + Body.at.x),
    y: float(at + Body.at.y),
    radius: float(at + Body.at.radius),
    elevation: float(at + Body.at.elevation),
  });
  const use = (at: number): Use => ({
    skill: int(at + Cast.at.skill) - 1,
    x: float(at + Cast.at.x),
    y: float(at + Cast.at.y),
    directionX: float(at + Cast.at.directionX),
    directionY: float(at + Cast.at.directionY),
    caster: int(at + Cast.at.caster) - 1,
    carrier: int(at + Cast.at.attachedTo) - 1,
    timeNs: Number(bits(at + Cast.at.timeNs).whole),
    anyOf: bits(at + Cast.at.anyOf),
    noneOf: bits(at + Cast.at.noneOf),
  });
  const tick = (): Tick => {
    const [moves, writes, respawns, starts, casts, hits, sumOfIds] = words(8);
    return {
      walkers: words(moves),
      positions: new Float32Array(buffer, take(8 * moves), 2 * moves),
      flagged: words(writes),
      layers: rows(writes, 8, bits),
      fallen: words(respawns),
      successors: rows(respawns, Body.size, spawn),
      starts: rows(starts, Cast.size, use),
      uses: rows(casts, Cast.size, use),
      expected: { hits, sumOfIds },
    };
  };

  const [textSize, bodies, ticks, tickMs] = words(4);
  return {
    skills: new TextDecoder().decode(new Uint8Array(buffer, take(textSize), textSize)),
    bodies: rows(bodies, Body.size, spawn),
    tickMs,
    ticks: Array.from({ length: ticks }, tick),
  };
}
