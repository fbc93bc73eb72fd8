import * as header from "./header.js";
import { CAST, EXTRA } from "./rows.js";
import type { Skills } from "./skills.js";
import type { Cast } from "./types.js";
import { listOf, type Span, span, U32, u32, u64 } from "./values.js";

/** Copies casts into the frame, and then the lists that they have, which the C interface takes apart from them. */
export function writeCasts(skills: Skills, casts: readonly Cast[]): [...casts: Span, ...extras: Span] {
  const [first, count] = span(CAST, casts, "casts");
  const extras: object[] = [];
  for (let i = 0; i < count; i++) {
    const { skill, except, groups } = casts[i];
    const at = first + i * CAST.size;
    U32.write(at + header.Cast.at.skill, skills.numberOf(skill), "skill");
    if (except === undefined && groups === undefined) continue;

    const before = extras.length;
    for (const body of Array.from(listOf(except ?? [], "except")))
      extras.push({ kind: header.ExtraKind.except, value: u64(body, "except") });
    listOf(groups ?? [], "groups");
    for (const { kind, group } of groups ?? []) {
      extras.push({ kind: header.ExtraKind.group, index: u32(kind, "a group's kind"), value: u32(group, "group") });
    }
    U32.write(at + header.Cast.at.firstExtra, before, "extras");
    U32.write(at + header.Cast.at.extraCount, extras.length - before, "extras");
  }
  return [first, count, ...span(EXTRA, extras, "extras")];
}
