import { bucketingFor, type Bucketing } from './bucketing.js';
import { firstIndex } from './search.js';

const SORT_AT_ONCE = 1024;
const MAX_DEPTH = 6;

/** Values in ascending order. */
export interface Ordered {
  at(index: number): number;
  countBelow(limit: number): number;
  toArray(): Float64Array;
}

class Sorted implements Ordered {
  constructor(private readonly values: Float64Array) {}

  at(index: number): number {
    return this.values[index];
  }

  countBelow(limit: number): number {
    return firstIndex(this.values.length, (index) => this.values[index] >= limit);
  }

  toArray(): Float64Array {
    return this.values;
  }
}

/** Fills `target` bucket by bucket. Returns where each bucket starts, and then where the last one ends. */
function deal(source: ArrayLike<number>, target: Float64Array, bucketing: Bucketing): Uint32Array {
  const buckets = new Uint16Array(source.length);
  const starts = new Uint32Array(bucketing.count + 1);
  for (let i = 0; i < buckets.length; i++) starts[(buckets[i] = bucketing.of(source[i])) + 1]++;
  for (let bucket = 0; bucket < bucketing.count; bucket++) starts[bucket + 1] += starts[bucket];
  const next = starts.slice();
  for (let i = 0; i < buckets.length; i++) target[next[buckets[i]]++] = source[i];
  return starts;
}

/** Values dealt into buckets, each of which is put in order when it is first looked into. */
class Buckets implements Ordered {
  readonly #starts: Uint32Array;
  readonly #opened: (Ordered | undefined)[];

  constructor(
    source: ArrayLike<number>,
    private readonly values: Float64Array,
    private readonly bucketing: Bucketing,
    private readonly depth: number,
  ) {
    this.#starts = deal(source, values, bucketing);
    this.#opened = new Array<Ordered | undefined>(bucketing.count);
  }

  at(index: number): number {
    const bucket = firstIndex(this.bucketing.count, (candidate) => this.#starts[candidate + 1] > index);
    return this.#open(bucket).at(index - this.#starts[bucket]);
  }

  countBelow(limit: number): number {
    const bucket = this.bucketing.of(limit);
    return this.#starts[bucket] + this.#open(bucket).countBelow(limit);
  }

  toArray(): Float64Array {
    for (let bucket = 0; bucket < this.bucketing.count; bucket++) this.#open(bucket).toArray();
    return this.values;
  }

  #open(bucket: number): Ordered {
    const opened = this.#opened[bucket];
    if (opened) return opened;
    const part = this.values.subarray(this.#starts[bucket], this.#starts[bucket + 1]);
    return (this.#opened[bucket] = order(part, part, this.depth + 1));
  }
}

function order(source: ArrayLike<number>, target: Float64Array, depth: number): Ordered {
  const bucketing = source.length > SORT_AT_ONCE && depth < MAX_DEPTH && bucketingFor(source);
  if (bucketing) return new Buckets(source === target ? target.slice() : source, target, bucketing, depth);
  if (source !== target) target.set(source);
  return new Sorted(target.sort());
}

/**
 * A copy of `values` (no NaN) that is sorted only as far as it is read. EER and minDCF read few of the scores, so they
 * take linear time.
 */
export function sortLazily(values: ArrayLike<number>): Ordered {
  return order(values, new Float64Array(values.length), 0);
}
