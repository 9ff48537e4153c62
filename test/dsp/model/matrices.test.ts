import fc from 'fast-check';
import { expect, test } from 'vitest';
import { replaceColumns, selectColumns, weightedSum } from '../../../lib/dsp/model/index.js';
import { maxError, noiseMatrix } from '../../support/numeric.js';
import { matrixOf } from './examples.js';

test('columns are selected and replaced', () => {
  const frames = { data: Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8), rows: 2, cols: 4 };
  const middle = { firstColumn: 1, endColumn: 3 };
  expect(selectColumns(frames, middle)).toEqual({ data: Float32Array.of(2, 3, 6, 7), rows: 2, cols: 2 });
  const replaced = replaceColumns(frames, matrixOf([[0], [-1]]), { firstColumn: 2, endColumn: 3 });
  expect([...replaced.data]).toEqual([1, 2, 0, 4, 5, 6, -1, 8]);
});

test('a weighted sum is right at any size', () => {
  fc.assert(
    fc.property(fc.nat(9), fc.integer({ min: 1, max: 40 }), (rows, cols) => {
      const [first, second] = [noiseMatrix(rows, cols, 1), noiseMatrix(rows, cols, 2)];
      const expected = first.data.map((value, i) => 0.5 * value - 3 * second.data[i]);
      expect(maxError(weightedSum([first, second], Float32Array.of(0.5, -3)).data, expected)).toBeLessThan(1e-5);
    }),
  );
});
