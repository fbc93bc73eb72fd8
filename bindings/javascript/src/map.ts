import { readAnswer, WALL_STATE } from "./answers.js";
import { c, frame, reserve } from "./engine.js";
import { IdTypes } from "./ids.js";
import { newResults, Owned } from "./owned.js";
import { WALL } from "./rows.js";
import { check } from "./status.js";
import type { Mesh, Point, Wall } from "./types.js";
import { BIG, bytes, checkKeys, F32, float, lengthOf, span, U32, u32, u64 } from "./values.js";

/** Fixed walls and triangles, and an index over them, which any number of zones share. */
export class WallMap {
  /** @internal */
  readonly owned: Owned;
  /** @internal */
  readonly ids = new IdTypes();

  /** Takes all these walls and triangles, or refuses them all. */
  constructor(walls: readonly Wall[], mesh?: Mesh) {
    const make = (out: number): number => {
      const rows = span(WALL, walls, "walls");
      if (mesh === undefined) return c.hitmask_map_new(...rows, out);
      return c.hitmask_map_with_mesh(...rows, ...writeMesh(mesh), out);
    };
    this.owned = new Owned("this map", make, free);
    // First, since it speaks for all triangles.
    if (mesh?.firstId !== undefined) this.ids.note(mesh.firstId);
    for (const id of mesh?.ids ?? []) this.ids.note(id);
    for (const { id } of walls) this.ids.note(id);
  }

  /** Zones that are on the map go on working. */
  free(): void {
    this.owned.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

/** Copies a mesh into the frame, and gives its arguments. */
function writeMesh(mesh: Mesh): (number | bigint)[] {
  checkKeys(mesh, ["vertices", "indices", "firstId", "ids", "layers", "clearance"]);
  const { vertices, indices = [], firstId = 0, ids = [], layers = [], clearance } = mesh;
  return [
    ...span(F32, vertices, "vertices"),
    ...span(U32, indices, "indices"),
    u64(firstId, "firstId"),
    ...span(BIG, ids, "ids"),
    ...span(BIG, layers, "layers"),
    float(clearance, "clearance"),
  ];
}

function free(address: number): number {
  return c.hitmask_map_free(address);
}

/**
 * The edges between the solid and the free tiles of a grid, with ids from 1. `tiles` has rows of `columns` bytes,
 * from the origin toward +x and then +y; 0 is free, as is all around the grid.
 */
export function wallsAroundTiles(tiles: Uint8Array, columns: number, tileSize: number, origin: Point = [0, 0]): Wall[] {
  const results = newResults();
  try {
    return frame(() => {
      const grid = [...bytes(tiles, "tiles"), u32(columns, "columns"), float(tileSize, "tileSize")];
      if (lengthOf(origin, "origin") !== 2) throw new TypeError("origin must have 2 numbers");
      const corner = Array.from(origin, (coordinate) => float(coordinate, "origin"));
      const out = reserve(8);
      check(c.hitmask_walls_around_tiles(...grid, ...corner, results.address, out, out + 4));
      return readAnswer(WALL_STATE, out, { walls: new IdTypes() });
    });
  } finally {
    results.free();
  }
}
