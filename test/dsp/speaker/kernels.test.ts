import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gatherRows } from '../../../lib/dsp/index.js';
import * as kernels from '../../../lib/speaker/default/kernels.js';
import * as reference from '../../reference/speaker/kernels.js';
import { isFinite, resultOrRefusal, spoilt } from '../../support/bad-input.js';
import { maxError, noiseMatrix, seededNoise } from '../../support/numeric.js';

const size = (max: number) => fc.integer({ min: 1, max });
const options = { floor: 0.01, keptMean: 0.4 };
const framesOf = (rows: number, width: number, seed = 0) => ({
  sounds: noiseMatrix(rows, 5, seed),
  voice: noiseMatrix(rows, width, seed + 1),
  bends: noiseMatrix(rows, 17, seed + 5),
});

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
      const args = [noiseMatrix(rows, 41, seed), width, frames, noiseMatrix(count, 2 * reach + 1), options] as const;
      const [actual, expected] = [kernels.bandContexts(...args), reference.bandContexts(...args)];
      expect(maxError(actual.spectrum, expected.spectrum)).toBeLessThan(1e-5);
      expect(maxError(actual.contexts.data, expected.contexts.data)).toBeLessThan(1e-4);
    }),
  );
});

describe('matchFrames', () => {
  test('equals the reference', () => {
    fc.assert(
      fc.property(size(50), size(50), size(70), fc.nat(6), fc.nat(1e6), (rows, otherRows, width, reach, seed) => {
        const args = [framesOf(rows, width, seed), framesOf(otherRows, width, seed + 2), reach] as const;
        const [actual, expected] = [kernels.matchFrames(...args), reference.matchFrames(...args)];
        expect(actual.distance).toBeCloseTo(expected.distance, 4);
        expect(actual.bendCosine).toBeCloseTo(expected.bendCosine, 4);
        expect(maxError(actual.first, expected.first)).toBeLessThan(1e-4);
        expect(maxError(actual.second, expected.second)).toBeLessThan(1e-4);
      }),
    );
  });

  test('finds a voice that lags its sounds by up to the reach, and no further', () => {
    const frames = framesOf(12, 64);
    const { voice } = frames;
    kernels.normaliseRows(voice);
    const lagging = gatherRows(
      voice,
      Int32Array.from({ length: 12 }, (_, row) => Math.max(row - 2, 0)),
    );
    const bestAt = (reach: number) => kernels.matchFrames(frames, { ...frames, voice: lagging }, reach).first[5];
    expect(bestAt(2)).toBeCloseTo(1, 5);
    expect(bestAt(1)).toBeLessThan(0.5);
  });

  test('refuses a voice and sounds of different lengths', () => {
    const uneven = { ...framesOf(4, 3), voice: noiseMatrix(5, 3) };
    expect(() => kernels.matchFrames(framesOf(4, 3), uneven, 1)).toThrow(/4 rows/);
  });
});

test('normaliseRows divides each row by its length, and leaves zeros', () => {
  fc.assert(
    fc.property(size(5), size(70), fc.nat(), (rows, cols, seed) => {
      const frames = noiseMatrix(rows + 1, cols, seed);
      const before = frames.data.fill(0, 0, cols).slice();
      const lengths = kernels.normaliseRows(frames);
      const expected = lengths.map((_, row) => Math.hypot(...before.subarray(row * cols, (row + 1) * cols)));
      expect(maxError(lengths, expected)).toBeLessThan(1e-4);
      expect(
        maxError(
          frames.data,
          before.map((value, i) => value / (expected[Math.floor(i / cols)] || 1)),
        ),
      ).toBeLessThan(1e-5);
    }),
  );
});

describe('harmonicBends', () => {
  // With log amplitude −0.02k² and phase 0.15k² at harmonic k, every bend is −0.04 + 0.3i.
  const voiced = (period: number, gain: number) =>
    Float32Array.from({ length: 2000 }, (_, n) => {
      let sum = 0;
      for (let k = 1; k < Math.min(period / 2, 13); k++) {
        sum += Math.exp(-0.02 * k * k) * Math.cos((2 * Math.PI * k * n) / period + 0.15 * k * k);
      }
      return gain * sum;
    });
  const centres = Int32Array.from({ length: 19 }, (_, i) => 500 + 37 * i);
  const bend = [Math.cos(0.3), Math.sin(0.3), -0.04];

  test.each([
    [40, 0.1],
    [73, -0.001],
  ])('gives the closed form at a period of %i and a gain of %f, wherever the centre is', (period, gain) => {
    const { data } = kernels.harmonicBends(voiced(period, gain), centres).bends;
    expect(
      maxError(
        data,
        data.map((_, i) => bend[i % 3]),
      ),
    ).toBeLessThan(0.02);
  });

  test('leaves out harmonics over the telephone band', () => {
    const { data, cols } = kernels.harmonicBends(voiced(20, 0.1), centres).bends;
    expect(data[cols - 6]).toBeCloseTo(bend[0], 1);
    expect(Array.from(data.subarray(cols - 3, cols), Math.abs)).toEqual([0, 0, 0]);
  });
});

test.each(
  Object.entries({
    bandActivity: [noiseMatrix(7, 5), 4],
    bandContexts: [noiseMatrix(7, 5), 4, Int32Array.of(0, 6), noiseMatrix(2, 3), options],
    harmonicBends: [seededNoise(500), Int32Array.of(0, 250, 499)],
    normaliseRows: [noiseMatrix(3, 5)],
    matchFrames: [framesOf(7, 3), framesOf(4, 3, 2), 1],
  }),
)('%s refuses bad input or gives a finite result', (name, valid) => {
  const routine = kernels[name as keyof typeof kernels] as (...args: unknown[]) => unknown;
  for (const args of spoilt(valid)) {
    if (Array.isArray(args)) expect(isFinite(resultOrRefusal(() => routine(...args)) ?? 0)).toBe(true);
  }
});
