import { expect } from 'vitest';
import { VoxproofError } from '../../lib/runtime/error.js';

const oddValues = [
  ...[undefined, null, true, 'hann', {}, [], [1], Symbol(), 1n, () => 1],
  ...[NaN, Infinity, -1, 0, 1e-30, 0.5, 1, 2, 17, 1000, 384000, 2 ** 31, 1e38],
  ...[
    new Float64Array(80),
    new Uint8Array(3),
    Int32Array.of(-1),
    new Float32Array(0),
    new Float32Array(1),
    new Float32Array(81),
  ],
];

/** Every copy of `value` that has one part, at any depth, replaced by something odd. */
export function* spoilt(value: unknown): Generator<unknown> {
  yield* oddValues;
  if (value instanceof Float32Array) {
    for (const scale of [NaN, Infinity, 3e38, 1e-42]) yield value.map((_, i) => (i % 3 ? scale : -scale));
  } else if (Array.isArray(value)) {
    for (const [i, item] of value.entries()) for (const odd of spoilt(item)) yield value.with(i, odd);
  } else if (value?.constructor === Object) {
    for (const [key, field] of Object.entries(value)) for (const odd of spoilt(field)) yield { ...value, [key]: odd };
  }
}

export function isFinite(result: unknown): boolean {
  if (result instanceof Float32Array) return result.every(Number.isFinite);
  return typeof result === 'number' ? Number.isFinite(result) : Object.values(result as object).every(isFinite);
}

/** The call's result, or `undefined` if it was refused as bad input. Any other error fails the test. */
export function resultOrRefusal<Result>(call: () => Result) {
  try {
    return call();
  } catch (error) {
    expect(error).toBeInstanceOf(VoxproofError);
    expect((error as VoxproofError).code).toMatch(/INVALID_ARGUMENT|LIMIT_EXCEEDED|NUMERICAL_FAILURE/);
    return undefined;
  }
}
