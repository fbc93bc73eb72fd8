// Turns the C interface's statuses into errors.

import { STATUSES } from "./codes.js";
import { c, reserve, textAt, word } from "./engine.js";
import { HitmaskError } from "./error.js";

export function message(): string {
  return textAt(c.hitmask_message() >>> 0);
}

export function refusal(status: number): HitmaskError {
  const error = new HitmaskError(STATUSES[status - 1], message());
  const out = reserve(8);
  c.hitmask_bad_rows(out, out + 4);
  error.badRows = Array.from({ length: word(out + 4) }, (_, row) => {
    const at = word(out) + 8 * row;
    return { index: word(at), status: STATUSES[word(at + 4) - 1] };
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
    if (!(error instanceof HitmaskError) || error.status !== "bad_rows") throw error;
    throw new HitmaskError(error.badRows[0].status, error.message.replace("row 0 was skipped: ", ""));
  }
}
