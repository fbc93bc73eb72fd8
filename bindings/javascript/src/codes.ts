// The C interface's codes, as unions of words. Later releases may add words.

import type * as header from "./header.js";

/** Why a call was refused. */
export type Status = Exclude<keyof typeof header.Status, "ok"> | "judge_failed" | "freed";
/** What a name in a file of skills stands for. */
export type NameKind = keyof typeof header.Name;
/** The kind of a part of a shape. A `hole` belongs to the polygon before it. */
export type Shape = keyof typeof header.Shape;
/** The order of hits. Ties go to the lower id. */
export type Order = keyof typeof header.Order;
/** What `Zone.set` writes. */
export type Field = keyof typeof header.Field;
/** What happened to a cast. */
export type EventKind = keyof typeof header.EventKind;
/** Why a cast ended. */
export type Ending = keyof typeof header.Ending;
/** Why a body is no longer inside an area. */
export type ExitReason = keyof typeof header.ExitReason;
/** Why a body was hit or missed. */
export type Reason = keyof typeof header.Reason;
/** A judge's say. After `pass` the body uses up no place, and after `stop` or `hit_and_stop` the cast ends. */
export type Answer = keyof typeof header.Answer;

/** The words of a set of codes, each at its number. */
export function wordsOf<Word extends string>(codes: Record<Word, number>): Word[] {
  const words: Word[] = [];
  for (const word in codes) words[codes[word]] = word;
  return words;
}
