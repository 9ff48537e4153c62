import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inverseRealFft, realFft } from '../../../lib/dsp/index.js';
import { rowRange, zeroMatrix } from '../../../lib/runtime/arrays.js';
import * as reference from '../../reference/signal/index.js';
import { maxError, noiseMatrix } from '../../support/numeric.js';

test('a delayed impulse has the spectrum exp(-2 pi i k delay / size)', () => {
  const impulses = zeroMatrix(64, 64);
  for (let delay = 0; delay < 64; delay++) impulses.data[delay * 65] = 1;
  const expected = Array.from({ length: 64 * 66 }, (_, i) => {
    const angle = (-2 * Math.PI * Math.floor((i % 66) / 2) * Math.floor(i / 66)) / 64;
    return i % 2 ? Math.sin(angle) : Math.cos(angle);
  });
  expect(maxError(realFft(impulses).data, expected)).toBeLessThan(3e-7);
});

test('both directions agree with the reference at any size and row count', () => {
  fc.assert(
    fc.property(fc.integer({ min: 4, max: 12 }), fc.integer({ min: 0, max: 35 }), (power, rows) => {
      const signals = noiseMatrix(rows, 2 ** power);
      const spectra = reference.realFft(signals);
      expect(maxError(realFft(signals).data, spectra.data)).toBeLessThan(2e-6 * Math.sqrt(signals.cols));
      expect(maxError(inverseRealFft(spectra).data, reference.inverseRealFft(spectra).data)).toBeLessThan(2e-6);
    }),
  );
});

test('a long signal survives the round trip', () => {
  const signals = noiseMatrix(1, 2 ** 17);
  expect(maxError(inverseRealFft(realFft(signals)).data, signals.data)).toBeLessThan(3e-6);
});

test('a row depends on no other row, even one of NaN', () => {
  const signals = noiseMatrix(20, 128);
  rowRange(signals, 6, 7).data.fill(NaN);
  expect(rowRange(realFft(signals), 7, 8)).toEqual(realFft(rowRange(signals, 7, 8)));
});

test("the caller's matrix is filled and returned, if it has the shape and memory of its own", () => {
  const signals = noiseMatrix(3, 32);
  const output = zeroMatrix(3, 34);
  expect(realFft(signals, output)).toBe(output);
  expect(output).toEqual(realFft(signals));
  expect(() => realFft(signals, zeroMatrix(3, 32))).toThrow('Expected 34 columns for output but received 32');
  expect(() => realFft({ ...signals, data: output.data.subarray(0, 96) }, output)).toThrow('memory of its own');
  expect(() => realFft(zeroMatrix(1, 400))).toThrow('a power of two from 16');
});
