import type { Status } from "./codes.js";

/** A row of a batch that was skipped. */
export interface BadRow {
  index: number;
  status: Status;
}

/** A refusal. The call has changed nothing, unless it has a `result` or `badRows`. */
export class HitmaskError extends Error {
  override readonly name = "HitmaskError";
  readonly status: Status;
  /** After `bad_rows`, the rows that were skipped. All others were done. */
  badRows: BadRow[] = [];
  /** What a batch or a tick that was done in spite of this error would have returned. */
  result: unknown;
  /** After a write to one body, its handle. */
  body: bigint | undefined;

  constructor(status: Status, message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
  }
}
