import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as codes from "../dist/codes.js";
import * as rows from "../dist/rows.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const header = read("../../../crates/ffi/include/hitmask.h").replace(/\/\/.*/g, "");
const block = (kind, name) => header.match(new RegExp(`typedef ${kind} Hitmask${name} \\{([^}]*)`))[1];
const snake = (name) => name.replace(/(?<!^)[A-Z]/g, "_$&").toLowerCase();

function codesOf(name) {
  const found = block("enum", name).matchAll(new RegExp(`HITMASK_${snake(name).toUpperCase()}_(\\w+) = (\\d+)`, "g"));
  return Object.fromEntries([...found].map(([, word, number]) => [word.toLowerCase(), Number(number)]));
}

test("the words are the header's codes", () => {
  const lists = {
    Status: [0, ["ok", ...codes.STATUSES]],
    Name: [1, codes.NAME_KINDS],
    Shape: [1, codes.SHAPES],
    Order: [0, codes.ORDERS],
    Field: [1, codes.FIELDS],
    EventKind: [1, codes.EVENT_KINDS],
    Ending: [1, codes.ENDINGS],
    ExitReason: [1, codes.EXIT_REASONS],
    Reason: [1, codes.REASONS],
    Answer: [0, codes.ANSWERS],
  };
  for (const [name, [first, words]] of Object.entries(lists)) {
    assert.deepEqual(Object.fromEntries(words.map((word, i) => [snake(word), first + i])), codesOf(name));
  }
});

test("rows have the header's sizes, offsets and flags", () => {
  const renamed = {
    direction: "direction_x",
    aim: "aim_x",
    except: "first_extra",
    groups: "first_extra",
    shape: "kind",
  };
  const rules = [...Object.keys(codesOf("Rule")), "walls_block"];
  for (const name of "Body BodyPart Hit Cast Extra Event Holder Flight Verdict ShapePart Targeting Wall Line WallHit Ground ZoneInfo".split(
    " ",
  )) {
    const offsets = {};
    let size = 0;
    for (const [, type, field, count = 1] of block("struct", name).matchAll(/(\w+) (\w+)(?:\[(\d+)\])?;/g)) {
      offsets[field] = size;
      size += count * { uint8_t: 1, uint32_t: 4, float: 4, uint64_t: 8, double: 8 }[type];
    }
    const row = new Map(Object.entries(rows)).get(snake(name).toUpperCase());
    assert.equal(row.size, size, name);
    for (const [key, [offset, , given]] of Object.entries(row.places)) {
      const field = snake(key);
      assert.equal(offset, offsets[field] ?? offsets[rules.includes(field) ? "rules" : renamed[key]], `${name}.${key}`);
      if ("given" in offsets) assert.equal(given > 0 ? given : undefined, codesOf("Given")[field], `${name}.${key}`);
    }
  }
});

test("the package reaches every function that it needs", () => {
  const source = readdirSync(new URL("../src", import.meta.url))
    .map((file) => read(`../src/${file}`))
    .join();
  const unused = header.match(/hitmask_\w+(?=\()/g).filter((name) => !new RegExp(`c\\.${name}\\b`).test(source));
  // The module comes with the package, and the skills' numbers are kept in JavaScript.
  assert.deepEqual(unused, ["hitmask_version", "hitmask_skills_find"]);
});
