import { c, frame, reserve, word } from "./engine.js";
import { HitmaskError } from "./error.js";
import { check } from "./status.js";

const forgotten = new FinalizationRegistry<() => void>((release) => release());

/** An object of the C interface, which is freed once: when told, or after this has been collected. */
export class Owned {
  #address: number;
  readonly #noun: string;
  readonly #release: (address: number) => number;

  /** `make` writes the new object's address to `out`. `release` must not hold on to the owner. */
  constructor(noun: string, make: (out: number) => number, release: (address: number) => number) {
    this.#noun = noun;
    this.#release = release;
    this.#address = frame(() => {
      const out = reserve(4);
      check(make(out));
      return word(out);
    });
    forgotten.register(this, release.bind(undefined, this.#address), this);
  }

  get address(): number {
    if (this.#address === 0) throw new HitmaskError("freed", `${this.#noun} has been freed`);
    return this.#address;
  }

  free(): void {
    frame(() => check(this.#release(this.#address)));
    this.#address = 0;
    forgotten.unregister(this);
  }
}

export function newResults(): Owned {
  return new Owned(
    "this zone",
    (out) => c.hitmask_results_new(out),
    (address) => c.hitmask_results_free(address),
  );
}
