// Turns the C interface's statuses into errors.

import { type Status, wordsOf } from "./codes.js";
import { c, reserve, textAt, word } from "./engine.js";
import { HitmaskError } from "./error.js";
import * as header from "./header.js";

const STATUSES = wordsOf(header.Status) as Status[];

function message(): string {
  return textAt(c.hitmask_message() >>> 0);
}

export function refusal(status: number): HitmaskError {
  const error = new HitmaskError(STATUSES[status], message());
  const out = reserve(8);
  c.hitmask_bad_rows(out, out + 4);
  error.badRows = Array.from({ length: word(out + 4) }, (_, row) => {
    const at = word(out) + header.BadRow.size * row;
    return { index: word(at + header.BadRow.at.index), status: STATUSES[word(at + header.BadRow.at.status)] };
  });
  return error;
}

export function check(status: number): void {
  if (status !== 0) throw refusal(status);
}

/** The answer of a batch. If rows were skipped, it goes with the error. */
export function batch<T>(status: number, read: () => T): T {
  if (status === 0) return read();
  const error = refusal(status);
  if (error.status === "bad_rows") error.result = read();
  throw error;
}

/** The answer of a batch of one, whose error is that of its row. */
export function only<T>(work: () => ArrayLike<T>): T {
  try {
    return work()[0];
  } catch (error) {
    throw error instanceof HitmaskError ? ofOnlyRow(error) : error;
  }
}

export function ofOnlyRow(error: HitmaskError): HitmaskError {
  if (error.status !== "bad_rows") return error;
  return new HitmaskError(error.badRows[0].status, error.message.replace("row 0 was skipped: ", ""));
}
