import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { zeroMatrix } from '../../../lib/runtime/arrays.js';
import * as kernels from '../../../lib/speaker/default/kernels.js';
import * as reference from '../../reference/speaker/kernels.js';
import { isFinite, resultOrRefusal, spoilt } from '../../support/bad-input.js';
import { maxError, noiseMatrix } from '../../support/numeric.js';

const size = (max: number) => fc.integer({ min: 1, max });
const penalties = { step: 0.05, end: 0.1 };

describe('bandActivity', () => {
  test('equals the reference', () => {
    fc.assert(
      fc.property(size(80), size(40), fc.nat(3), fc.nat(), (rows, width, spare, seed) => {
        const bands = noiseMatrix(rows, width + spare, seed);
        const [actual, expected] = [kernels.bandActivity(bands, width), reference.bandActivity(bands, width)];
        const powers = (decibels: Float32Array) => decibels.map((level) => 10 ** (level / 10));
        expect(maxError(powers(actual.energy), powers(expected.energy))).toBeLessThan(2e-3);
        expect(maxError(actual.overNoise, expected.overNoise)).toBeLessThan(1e-4);
      }),
    );
  });

  test('takes the noise from the quiet frames and not from digital silence', () => {
    const levels = [...Array(10).fill(-46), ...Array(10).fill(0), Math.log(103)];
    const { energy, overNoise } = kernels.bandActivity({ data: Float32Array.from(levels), rows: 21, cols: 1 }, 1);
    expect(energy[20]).toBeCloseTo(20, 3);
    expect(overNoise[15]).toBeCloseTo(0, 3);
  });
});

test('bandContexts equals the reference', () => {
  fc.assert(
    fc.property(size(30), size(40), size(3), fc.nat(4), fc.nat(), (rows, width, count, reach, seed) => {
      const frames = Int32Array.from({ length: Math.ceil(rows / 2) }, (_, i) => 2 * i);
      const args = [noiseMatrix(rows, 41, seed), width, frames, noiseMatrix(count, 2 * reach + 1), 0.01] as const;
      const [actual, expected] = [kernels.bandContexts(...args), reference.bandContexts(...args)];
      expect(maxError(actual.spectrum, expected.spectrum)).toBeLessThan(1e-5);
      expect(maxError(actual.contexts.data, expected.contexts.data)).toBeLessThan(1e-4);
    }),
  );
});

describe('bestStatePath', () => {
  test('equals the reference', () => {
    fc.assert(
      fc.property(size(50), size(50), fc.nat(), (rows, cols, seed) => {
        const gains = noiseMatrix(rows, cols, seed);
        expect(kernels.bestStatePath(gains, penalties)).toEqual(reference.bestStatePath(gains, penalties));
      }),
    );
  });

  test('finds a planted path that starts late, rests, skips and ends early', () => {
    const planted = Int32Array.of(2, 3, 3, 3, 6, 8, 9);
    const gains = zeroMatrix(planted.length, 12);
    planted.forEach((state, frame) => (gains.data[frame * gains.cols + state] = 1));
    expect(kernels.bestStatePath(gains, penalties)).toEqual(planted);
  });
});

test.each(
  Object.entries({
    bandActivity: [noiseMatrix(7, 5), 4],
    bandContexts: [noiseMatrix(7, 5), 4, Int32Array.of(0, 6), noiseMatrix(2, 3), 0.01],
    bestStatePath: [noiseMatrix(7, 5), penalties],
  }),
)('%s refuses bad input or gives a finite result', (name, valid) => {
  const routine = kernels[name as keyof typeof kernels] as (...args: unknown[]) => unknown;
  for (const args of spoilt(valid)) {
    if (Array.isArray(args)) expect(isFinite(resultOrRefusal(() => routine(...args)) ?? 0)).toBe(true);
  }
});
