// Writes plain objects as the C interface's rows.

import * as header from "./header.js";
import {
  BIG,
  type Codec,
  codeOf,
  F32,
  flag,
  listOf,
  mistake,
  NONZERO,
  setBits,
  several,
  U32,
  unless,
} from "./values.js";

interface Layout<Name extends string> {
  size: number;
  at: Record<Name, number>;
  types: Record<Name, "U32" | "U64" | "F32">;
}

/** Where the keys of an object are not simply the fields of its row. */
interface Differences<Name extends string> {
  required?: string[];
  /** Fields that have no key of their own name. */
  hidden?: NoInfer<Name>[];
  /** Keys with a codec of their own, and the field at which each starts. */
  special?: Record<string, [field: NoInfer<Name>, codec: Codec]>;
}

const SCALARS = { U32, U64: BIG, F32 };

function row<Name extends string>(noun: string, layout: Layout<Name>, differences: Differences<Name>): Codec {
  const { required = [], hidden = [], special = {} } = differences;
  const { given: givenAt } = layout.at as { given?: number };
  const names = (Object.keys(layout.at) as Name[]).filter((name) => name !== "given" && !hidden.includes(name));
  const plain = Object.fromEntries(names.map((name) => [name, [name, SCALARS[layout.types[name]]] as const]));
  const fields = Object.entries({ ...plain, ...special }).map(([key, [name, codec]]) => ({
    key,
    offset: layout.at[name],
    codec,
    given: (header.Given as Record<string, number>)[key === "x" ? "position" : key] ?? 0,
    isRequired: required.includes(key),
  }));
  const byKey = new Map(fields.map((field) => [field.key, field]));
  // Rows of a batch mostly have the same keys in the same order, which saves looking them up.
  const recent = [...fields];
  return {
    size: layout.size,
    write(at, value) {
      if (typeof value !== "object" || value === null) throw mistake(noun, "an object", value);
      const object = value as Record<string, unknown>;
      let given = 0;
      let missing = required.length;
      let place = 0;
      for (const key in object) {
        if (recent[place]?.key !== key) {
          const found = byKey.get(key);
          if (found === undefined) {
            throw new TypeError(`${noun} has no key ${JSON.stringify(key)}, only ${[...byKey.keys()].join(", ")}`);
          }
          recent[place] = found;
        }
        const field = recent[place++];
        const item = object[key];
        if (item === undefined) continue;
        // The compiler inlines the common kinds only where they are named.
        if (field.codec === F32) F32.write(at + field.offset, item, key);
        else if (field.codec === BIG) BIG.write(at + field.offset, item, key);
        else field.codec.write(at + field.offset, item, key);
        if (field.isRequired) missing--;
        given |= field.given;
      }
      if (missing > 0) {
        const own = { ...object };
        throw new TypeError(`${noun} needs ${required.filter((key) => own[key] === undefined).join(" and ")}`);
      }
      if (givenAt !== undefined) setBits(at + givenAt, given);
    },
  };
}

function oneOf(codes: Record<string, number>): Codec {
  return { size: 4, write: (at, value, name) => U32.write(at, codeOf(codes, value, name), name) };
}

/** A key that the row's user writes, since that takes more than the row. */
const APART: Codec = { size: 4, write() {} };
const LENGTH: Codec = { size: 4, write: (at, value, name) => U32.write(at, listOf(value, name).length, name) };
const GROUP_KINDS: Codec = {
  size: 4,
  write(at, value, name) {
    for (const kind of Array.from(listOf(value, name))) {
      if (![0, 1, 2, 3].includes(kind as number)) throw mistake(`a kind in ${name}`, "0, 1, 2 or 3", kind);
      setBits(at, 1 << (kind as number));
    }
  },
};

export const POINT = several(F32, 2, 2);

export const BODY = row("a body", header.Body, {
  required: ["id", "x", "y"],
  special: { groups: ["groups", several(U32, 0, 4)], values: ["values", several(F32, 0, 4)] },
});

export const BODY_PART = row("a part", header.BodyPart, { required: ["radius"] });

export const CAST = row("a cast", header.Cast, {
  required: ["skill", "x", "y"],
  hidden: ["directionX", "directionY", "aimX", "aimY", "firstExtra", "extraCount"],
  special: {
    skill: ["skill", APART],
    except: ["firstExtra", APART],
    groups: ["firstExtra", APART],
    direction: ["directionX", POINT],
    aim: ["aimX", POINT],
    scale: ["scale", NONZERO],
    speed: ["speed", NONZERO],
  },
});

export const EXTRA = row("an extra", header.Extra, {});

export const SHAPE_PART = row("a part", header.ShapePart, {
  required: ["shape"],
  hidden: ["kind"],
  special: { shape: ["kind", oneOf(header.Shape)], corners: ["corners", LENGTH] },
});

export const TARGETING = row("a targeting", header.Targeting, {
  hidden: ["rules"],
  special: {
    hitsCaster: ["rules", flag(header.Rule.hits_caster)],
    hitByCenter: ["rules", flag(header.Rule.hit_by_center)],
    wallsBlock: ["rules", unless(header.Rule.ignores_walls)],
    sightFlanks: ["rules", flag(header.Rule.sight_flanks)],
    sightEdge: ["rules", flag(header.Rule.sight_edge)],
    sightFromCaster: ["rules", flag(header.Rule.sight_from_caster)],
    order: ["order", oneOf(header.Order)],
    sameGroup: ["sameGroup", GROUP_KINDS],
    otherGroup: ["otherGroup", GROUP_KINDS],
  },
});

export const WALL = row("a wall", header.Wall, { required: ["id", "x1", "y1", "x2", "y2"] });

export const LINE = row("a line", header.Line, { required: ["x1", "y1", "x2", "y2"] });
