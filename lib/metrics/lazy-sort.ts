import { firstIndex } from './search.js';

const SORT_AT_ONCE = 1024;
const VALUES_A_BUCKET = 64;
const MAX_BUCKETS = 2048;
const MAX_DEPTH = 6;
const SAMPLES = 256;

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

function bucketOf(value: number, low: number, scale: number, last: number): number {
  const position = (value - low) * scale;
  return position < 1 ? 0 : position < last ? position | 0 : last;
}

/** Where each bucket starts, and then where the last one ends. */
function bucketStarts(source: ArrayLike<number>, low: number, scale: number, last: number): Uint32Array {
  const starts = new Uint32Array(last + 2);
  for (let i = 0; i < source.length; i++) starts[bucketOf(source[i], low, scale, last) + 1]++;
  for (let bucket = 0; bucket <= last; bucket++) starts[bucket + 1] += starts[bucket];
  return starts;
}

/** Values dealt into buckets of equal width, each of which is put in order when it is first looked into. */
class Buckets implements Ordered {
  readonly #starts: Uint32Array;
  readonly #opened: (Ordered | undefined)[];

  constructor(
    source: ArrayLike<number>,
    private readonly values: Float64Array,
    private readonly low: number,
    private readonly scale: number,
    private readonly last: number,
    private readonly depth: number,
  ) {
    this.#starts = bucketStarts(source, low, scale, last);
    this.#opened = new Array<Ordered | undefined>(last + 1);
    const next = this.#starts.slice();
    for (let i = 0; i < source.length; i++) values[next[bucketOf(source[i], low, scale, last)]++] = source[i];
  }

  at(index: number): number {
    const bucket = firstIndex(this.last, (candidate) => this.#starts[candidate + 1] > index);
    return this.#open(bucket).at(index - this.#starts[bucket]);
  }

  countBelow(limit: number): number {
    const bucket = bucketOf(limit, this.low, this.scale, this.last);
    return this.#starts[bucket] + this.#open(bucket).countBelow(limit);
  }

  toArray(): Float64Array {
    for (let bucket = 0; bucket <= this.last; bucket++) this.#open(bucket).toArray();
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
  if (source.length > SORT_AT_ONCE && depth < MAX_DEPTH) {
    // The range of a trimmed sample, so that a few outliers do not crowd all else into one bucket.
    const stride = source.length / SAMPLES;
    const sample = new Float64Array(SAMPLES).map((_, i) => source[Math.floor(i * stride)]);
    const finite = sample.sort().subarray(sample.lastIndexOf(-Infinity) + 1);
    const buckets = Math.min(Math.ceil(source.length / VALUES_A_BUCKET), MAX_BUCKETS);
    const scale = buckets / (finite[finite.length - 2] - finite[1]);
    if (scale > 0 && scale < Infinity) {
      return new Buckets(source === target ? target.slice() : source, target, finite[1], scale, buckets - 1, depth);
    }
  }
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
