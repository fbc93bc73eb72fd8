import { CAST, EXTRA } from "./rows.js";
import type { Skills } from "./skills.js";
import type { Cast } from "./types.js";
import { listOf, type Span, span, U32, u32, u64 } from "./values.js";

const EXCEPT = 1;
const GROUP = 2;

/** Copies casts into the frame, and then the lists that they have, which the C interface takes apart from them. */
export function writeCasts(skills: Skills, casts: readonly Cast[]): [...casts: Span, ...extras: Span] {
  const [first, count] = span(CAST, casts, "casts");
  const extras: object[] = [];
  for (let i = 0; i < count; i++) {
    const { skill, except, groups } = casts[i];
    const at = first + i * CAST.size;
    U32.write(at, skills.numberOf(skill), "skill");
    if (except === undefined && groups === undefined) continue;

    const before = extras.length;
    for (const body of Array.from(listOf(except ?? [], "except")))
      extras.push({ kind: EXCEPT, value: u64(body, "except") });
    listOf(groups ?? [], "groups");
    for (const { kind, group } of groups ?? []) {
      extras.push({ kind: GROUP, index: u32(kind, "a group's kind"), value: u32(group, "group") });
    }
    const range = at + CAST.places.except[0];
    U32.write(range, before, "extras");
    U32.write(range + 4, extras.length - before, "extras");
  }
  return [first, count, ...span(EXTRA, extras, "extras")];
}
