const VALUES_A_BUCKET = 64;
const MAX_BUCKETS = 2048;
const SAMPLES = 256;

const double = new DataView(new ArrayBuffer(8));

/** Rises with the value, roughly as the logarithm of its size: the top bits of the double, with its sign. */
function magnitude(value: number): number {
  double.setFloat64(0, value);
  const bits = double.getInt32(0);
  return bits < 0 ? -(bits & 0x7fffffff) : bits;
}

/** Cuts a range into buckets of equal width, on a linear or a logarithmic axis. The end buckets take all beyond it. */
export class Bucketing {
  readonly low: number;
  readonly scale: number;

  constructor(
    readonly count: number,
    low: number,
    high: number,
    readonly logarithmic: boolean,
  ) {
    this.low = logarithmic ? magnitude(low) : low;
    this.scale = count / ((logarithmic ? magnitude(high) : high) - this.low);
  }

  of(value: number): number {
    const position = ((this.logarithmic ? magnitude(value) : value) - this.low) * this.scale;
    return position < 1 ? 0 : position < this.count ? position | 0 : this.count - 1;
  }
}

/** The buckets that best spread a sample of the values, or undefined if it is all but constant. */
export function bucketingFor(values: ArrayLike<number>): Bucketing | undefined {
  const sample = new Float64Array(SAMPLES).map((_, i) => values[Math.floor((i * values.length) / SAMPLES)]).sort();
  // Trimmed, so that an outlier does not crowd all else into one bucket.
  const inner = sample.subarray(sample.lastIndexOf(-Infinity) + 2, -1);
  const count = Math.min(Math.ceil(values.length / VALUES_A_BUCKET), MAX_BUCKETS);
  const [linear, logarithmic] = [false, true].map(
    (axis) => new Bucketing(count, inner[0], inner[inner.length - 1], axis),
  );
  if (!(linear.scale > 0 && linear.scale < Infinity)) return undefined;
  // Probabilities, for example, crowd near 0.
  const spread = (bucketing: Bucketing): number => new Set(inner.map((value) => bucketing.of(value))).size;
  return logarithmic.scale < Infinity && spread(logarithmic) > 1.5 * spread(linear) ? logarithmic : linear;
}
