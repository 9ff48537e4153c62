import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dtw, gatherRows, joinRows, nearestFrames } from '../../../lib/dsp/model/index.js';
import { zeroMatrix } from '../../../lib/runtime/arrays.js';
import * as reference from '../../reference/model/alignment.js';
import { maxError, noiseMatrix } from '../../support/numeric.js';
import { mapValues, matrixOf, shapes } from './examples.js';

const pairs = fc
  .tuple(shapes, fc.integer({ min: 1, max: 100 }), fc.boolean())
  .map(([{ rows, size, seed }, others, cut]) => {
    const columns = cut ? { firstColumn: 1, endColumn: size + 1 } : undefined;
    return [noiseMatrix(rows, size + 2, seed), noiseMatrix(others, size + 2, seed + 1), columns] as const;
  });

test('DTW finds the reference path', () => {
  fc.assert(
    fc.property(pairs, (args) => {
      const { cost, ...path } = reference.dtw(...args);
      expect(dtw(...args)).toEqual({ ...path, cost: expect.closeTo(cost, 2) });
    }),
  );
});

test('DTW undoes a stretch at no cost, even far from zero', () => {
  const frames = mapValues(noiseMatrix(50, 7), (value) => value + 1e4);
  const stretch = Int32Array.from({ length: 125 }, (_, i) => Math.floor(i / 2.5));
  expect(dtw(frames, gatherRows(frames, stretch))).toEqual({
    first: stretch,
    second: stretch.map((_, i) => i),
    cost: 0,
  });
});

test('DTW prefers the diagonal among equal paths', () => {
  const { first, second } = dtw(zeroMatrix(40, 2), zeroMatrix(40, 2));
  expect(first).toHaveLength(40);
  expect(first).toEqual(second);
});

test('nearest frames match the reference', () => {
  fc.assert(
    fc.property(pairs, (args) => {
      const [actual, expected] = [nearestFrames(...args), reference.nearestFrames(...args)];
      expect(actual.indices).toEqual(expected.indices);
      expect(maxError(actual.distances, expected.distances)).toBeLessThan(1e-5);
    }),
  );
});

test('the first of equally near frames wins', () => {
  expect(nearestFrames(matrixOf([[1]]), matrixOf([[9], [3], [-1], [3]]))).toEqual({
    indices: Int32Array.of(1),
    distances: Float32Array.of(2),
  });
});

test('rows are joined side by side', () => {
  const joined = joinRows(matrixOf([[1], [2]]), Int32Array.of(1, 0), matrixOf([[3, 4]]), Int32Array.of(0, 0));
  expect([joined.rows, joined.cols, ...joined.data]).toEqual([2, 3, 2, 3, 4, 1, 3, 4]);
});
