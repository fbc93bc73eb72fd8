import type { NameKind } from "./codes.js";
import { c, frame, reserve, textAt, word } from "./engine.js";
import { HitmaskError } from "./error.js";
import * as header from "./header.js";
import { Owned } from "./owned.js";
import { POINT, SHAPE_PART, TARGETING } from "./rows.js";
import { check } from "./status.js";
import type { ShapePart, Targeting, U64 } from "./types.js";
import { boolean, checkKeys, codeOf, mistake, span, text, u64, writeAll } from "./values.js";

export interface LoadOptions {
  /** `toml` if left out. */
  format?: "toml" | "csv";
  /** Lets skills have keys of the game's own. */
  ignoreOtherKeys?: boolean;
  /** How a CSV file writes fractions, where its own numbers do not settle that. */
  decimal?: "comma" | "point";
}

/** What a cast of a skill needs. */
export interface SkillInfo {
  /** It takes no time, so it can be queried as well as started. */
  isInstant: boolean;
  needsTarget: boolean;
  needsCaster: boolean;
  needsAimPoint: boolean;
}

/** Skills by name, which any number of zones share. */
export class Skills {
  /** @internal */
  readonly owned = new Owned("this table of skills", (out) => c.hitmask_skills_new(out), free);
  // A skill keeps its number for good. Zones still need these after the table has been freed.
  readonly #names: string[] = [];
  readonly #numbers = new Map<string, number>();

  /** Says for good what a name in the files stands for: bits of layers, or a number from 0 to 3. */
  define(kind: NameKind, name: string, meaning: U64): void {
    frame(() => {
      const code = codeOf(header.Name, kind, "kind");
      check(c.hitmask_skills_define(this.owned.address, code, ...text(name, "name"), u64(meaning, "meaning")));
    });
  }

  /**
   * Loads all skills in the text of a file, or none. A known name is replaced in all zones
   * at once. Shots fly on as they were, and lasting areas change at the next tick.
   */
  load(contents: string, options: LoadOptions = {}): void {
    checkKeys(options, ["format", "ignoreOtherKeys", "decimal"]);
    const { format = "toml", ignoreOtherKeys = false, decimal } = options;
    let flags = codeOf({ toml: 0, csv: header.Load.csv }, format, "format");
    if (boolean(ignoreOtherKeys, "ignoreOtherKeys")) flags |= header.Load.ignore_other_keys;
    const marks = { comma: header.Load.decimal_comma, point: header.Load.decimal_point };
    if (decimal !== undefined) flags |= codeOf(marks, decimal, "decimal");
    frame(() => {
      const file = text(contents, "the file's contents");
      check(c.hitmask_skills_load(this.owned.address, ...file, flags));
      this.#learnNames();
    });
  }

  /** Adds or replaces an instant skill whose shape is the union of `parts`. */
  addShape(name: string, parts: readonly ShapePart[], targeting: Targeting = {}): void {
    frame(() => {
      const rows = span(SHAPE_PART, parts, "parts");
      const corners = span(
        POINT,
        parts.flatMap((part) => part.corners ?? []),
        "a corner",
      );
      const rules = writeAll(TARGETING, [targeting], "targeting");
      check(
        c.hitmask_skills_add_shape(this.owned.address, ...text(name, "name"), ...rows, ...corners, rules, reserve(4)),
      );
      this.#learnNames();
    });
  }

  /** In the order in which they were first loaded. */
  names(): string[] {
    return [...this.#names];
  }

  describe(name: string): SkillInfo {
    return frame(() => {
      const out = reserve(8);
      check(c.hitmask_skills_describe(this.owned.address, this.numberOf(name), out, out + 4));
      const has = (flag: keyof typeof header.Skill): boolean => (word(out + 4) & header.Skill[flag]) !== 0;
      return {
        isInstant: has("is_instant"),
        needsTarget: has("needs_target"),
        needsCaster: has("needs_caster"),
        needsAimPoint: has("needs_aim_point"),
      };
    });
  }

  /** Zones that use the table go on working. */
  free(): void {
    this.owned.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }

  /** @internal */
  numberOf(name: string): number {
    const number = this.#numbers.get(name);
    if (number !== undefined) return number;
    if (typeof name !== "string") throw mistake("skill", "a name", name);
    throw new HitmaskError("no_such_skill", `no skill is named ${JSON.stringify(name)}`);
  }

  /** @internal */
  nameOf(number: number): string {
    return this.#names[number - 1];
  }

  #learnNames(): void {
    const out = reserve(8);
    while (c.hitmask_skills_describe(this.owned.address, this.#names.length + 1, out, out + 4) === 0) {
      const name = textAt(word(out));
      this.#numbers.set(name, this.#names.push(name));
    }
  }
}

function free(address: number): number {
  return c.hitmask_skills_free(address);
}
