import fc from 'fast-check';
import { expect, test } from 'vitest';
import { appendDeltas, cmvn, rasta, selectFrames } from '../../../lib/dsp/index.js';
import * as reference from '../../reference/signal/index.js';
import { column, maxError, mean, noiseMatrix, rms, seededNoise } from '../../support/numeric.js';

const trajectory = (data: Float32Array) => ({ data, rows: data.length, cols: 1 });

test('each agrees with the reference for any shape', () => {
  fc.assert(
    fc.property(fc.nat(40), fc.integer({ min: 1, max: 40 }), fc.nat(3), (rows, cols, order) => {
      const features = noiseMatrix(rows, cols);
      const mask = Uint8Array.from(seededNoise(rows, cols), (value) => Math.abs(2 * value));
      expect(maxError(appendDeltas(features, order).data, reference.appendDeltas(features, order).data)).toBeLessThan(
        1e-6,
      );
      expect(maxError(rasta(features).data, reference.rasta(features).data)).toBeLessThan(1e-5);
      for (const kind of ['none', 'mean', 'mean-variance'] as const) {
        expect(maxError(cmvn(features, kind).data, reference.cmvn(features, kind).data)).toBeLessThan(1e-5);
      }
      expect(selectFrames(features, mask)).toEqual(reference.selectFrames(features, mask));
    }),
  );
});

test("a parabola's deltas are its derivatives", () => {
  const extended = appendDeltas(trajectory(Float32Array.from({ length: 12 }, (_, t) => t * t)));
  expect(maxError(column(extended, 1).subarray(4, 8), [8, 10, 12, 14])).toBeLessThan(1e-5);
  expect(maxError(column(extended, 2).subarray(4, 8), [2, 2, 2, 2])).toBeLessThan(1e-5);
});

test('RASTA has the published response, two frames early, and ignores an offset from the first frame on', () => {
  const doublet = new Float32Array(60).fill(1, 10, 11).fill(-1, 50, 51);
  const numerator = [0.2, 0.1, 0, -0.1, -0.2];
  const expected = [0, ...numerator.map((_, n) => numerator.slice(0, n + 1).reduce((y, b) => 0.98 * y + b))];
  const filtered = rasta(trajectory(doublet.map((value) => value + 40))).data;
  expect(maxError(filtered.subarray(7, 13), expected)).toBeLessThan(1e-6);
});

test('normalisation copes with a large offset, many frames and a constant', () => {
  const { data } = cmvn(trajectory(seededNoise(300_000).map((value) => value + 1e5)));
  expect(mean(data)).toBeCloseTo(0, 4);
  expect(rms(data)).toBeCloseTo(1, 4);
  expect(cmvn(trajectory(new Float32Array(7).fill(0.1))).data).toEqual(new Float32Array(7));
});
