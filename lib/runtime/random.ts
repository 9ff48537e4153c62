/** A 32-bit seed from a parent seed and an identity, so that results never depend on the order of work. */
export function deriveSeed(...identity: readonly (string | number)[]): number {
  const text = JSON.stringify(identity);
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = scramble(hash + text.charCodeAt(i) + GOLDEN_GAMMA);
  return hash;
}

const GOLDEN_GAMMA = 0x9e3779b9;

// MurmurHash3's finaliser: each input bit flips about half of the output bits.
function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

/** Seeded and repeatable; not for secrets. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = scramble(seed) | 0;
  }

  /** From `low` up to, not including, `high`. */
  uniform(low = 0, high = 1): number {
    this.#state = (this.#state + GOLDEN_GAMMA) | 0;
    return low + (scramble(this.#state) / 2 ** 32) * (high - low);
  }

  /** From 0 up to, not including, `count`. */
  integer(count: number): number {
    return Math.floor(this.uniform(0, count));
  }

  normal(mean = 0, deviation = 1): number {
    return mean + deviation * Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  pick<T>(items: readonly T[]): T {
    return items[this.integer(items.length)];
  }

  /** `count` different items (or all, if there are fewer), in random order. */
  sample<T>(items: readonly T[], count: number): T[] {
    const pool = [...items];
    const length = Math.min(count, pool.length);
    for (let i = 0; i < length; i++) {
      const j = i + this.integer(pool.length - i);
      [pool[i], pool[j]] = [pool[j], pool[i]];
    }
    return pool.slice(0, length);
  }
}
