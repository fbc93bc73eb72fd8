// Reads a file of ticks, whose format is in the README of the C interface.

import { readFileSync } from "node:fs";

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
    id: bits(at),
    layers: bits(at + 8),
    x: float(at + 16),
    y: float(at + 20),
    radius: float(at + 24),
    elevation: float(at + 28),
  });
  const use = (at: number): Use => ({
    skill: int(at) - 1,
    x: float(at + 8),
    y: float(at + 12),
    directionX: float(at + 24),
    directionY: float(at + 28),
    caster: int(at + 32) - 1,
    anyOf: bits(at + 40),
    noneOf: bits(at + 56),
  });
  const tick = (): Tick => {
    const [moves, writes, respawns, casts, hits, sumOfIds] = words(6);
    return {
      walkers: words(moves),
      positions: new Float32Array(buffer, take(8 * moves), 2 * moves),
      flagged: words(writes),
      layers: rows(writes, 8, bits),
      fallen: words(respawns),
      successors: rows(respawns, 80, spawn),
      uses: rows(casts, 160, use),
      expected: { hits, sumOfIds },
    };
  };

  const [textSize, bodies, ticks] = words(4);
  return {
    skills: new TextDecoder().decode(new Uint8Array(buffer, take(textSize), textSize)),
    bodies: rows(bodies, 80, spawn),
    ticks: Array.from({ length: ticks }, tick),
  };
}
