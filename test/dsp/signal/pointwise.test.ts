import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addNoise, amplify, gaussianNoise, signalLevel, softClip } from '../../../lib/dsp/index.js';
import * as reference from '../../reference/signal/index.js';
import { maxError, mean, seededNoise } from '../../support/numeric.js';

test('the noise is the reference sequence, whatever the vector width', () => {
  fc.assert(
    fc.property(fc.nat(300), fc.integer({ min: 0, max: 2 ** 32 - 1 }), (length, seed) => {
      const expected = reference.gaussianNoise(length, seed, 0.5);
      expect(maxError(gaussianNoise(length, seed, 0.5), expected)).toBeLessThan(1e-6);
      const raised = addNoise(new Float32Array(length).fill(1), seed, 0.5).map((value) => value - 1);
      expect(maxError(raised, expected)).toBeLessThan(1e-6);
    }),
  );
});

test('the noise is Gaussian and white, and neighbouring seeds are unrelated', () => {
  const noise = gaussianNoise(200_000, 0);
  const moment = (order: number) => mean(noise.map((value) => value ** order));
  expect(maxError([1, 2, 3].map(moment), [0, 1, 0])).toBeLessThan(0.02);
  expect(moment(4)).toBeCloseTo(3, 1);
  for (const other of [noise.subarray(1), noise.subarray(16), gaussianNoise(200_000, 1)]) {
    expect(Math.abs(mean(other.map((value, n) => value * noise[n])))).toBeLessThan(0.01);
  }
});

test('soft clipping is tanh, from the faintest samples to the loudest', () => {
  const samples = Float32Array.from({ length: 1001 }, (_, n) => (-1) ** n * 10 ** (n / 80 - 9));
  const expected = reference.softClip(samples, 3);
  const relative = softClip(samples, 3).map((value, n) => value / expected[n]);
  expect(maxError(relative, new Float32Array(1001).fill(1))).toBeLessThan(1e-6);
  expect(softClip(samples, 0)).toEqual(samples);
});

test('level and gain agree with plain arithmetic', () => {
  fc.assert(
    fc.property(fc.nat(5000), (length) => {
      const samples = seededNoise(length).map((value) => value - 0.5);
      const expected = Object.values(reference.signalLevel(samples));
      expect(maxError(Object.values(signalLevel(samples)), expected)).toBeLessThan(1e-6);
      const doubled = samples.map((value) => -2 * value);
      expect(maxError(amplify(samples, -2), doubled)).toBe(0);
    }),
  );
});
