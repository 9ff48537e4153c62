import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CYCLE_FEATURES, describeCycles, findPeriods } from '../../../lib/defence/detector/cycles.js';
import { biquadFilter } from '../../../lib/dsp/index.js';
import { rowRange, TELEPHONE_RATE } from '../../../lib/runtime/arrays.js';
import { describeCycles as plainDescription } from '../../reference/vocoder/cycle-features.js';
import { findPeriods as plainPeriods } from '../../reference/vocoder/cycle-periods.js';
import { isFinite, resultOrRefusal, spoilt } from '../../support/bad-input.js';
import { maxError, syntheticWord } from '../../support/numeric.js';

const word = (seed) => syntheticWord(0.5, seed, TELEPHONE_RATE).samples;
const centres = Int32Array.from({ length: 21 }, (_, i) => 1200 + 77 * i);
const seeds = fc.integer({ min: 1, max: 1e6 });
const COHERENCE = CYCLE_FEATURES - 5;

/** Pulses through one resonance: minimum phase, as a vocoder's are. */
function ringing(period) {
  const pulses = Float32Array.from({ length: 4000 }, (_, n) => Number(n % period === 0));
  return biquadFilter(pulses, [{ b0: 1, b1: 0, b2: 0, a1: -1.2, a2: 0.8 }]);
}

describe('findPeriods', () => {
  it.each([20, 47, 80, 120])('finds a period of %i samples', (period) => {
    const { periods, periodicities } = findPeriods(ringing(period), centres);
    expect(
      maxError(
        periods,
        periods.map(() => period),
      ),
    ).toBeLessThan(0.1);
    expect(Math.min(...periodicities)).toBeGreaterThan(0.85);
  });

  it('agrees with the plain version, up to both ends of the signal', () => {
    const everywhere = Int32Array.of(0, ...centres, 3999);
    const agrees = (seed) => {
      const [fast, plain] = [findPeriods, plainPeriods].map((find) => find(word(seed), everywhere));
      expect(maxError(fast.periods, plain.periods)).toBeLessThan(0.01);
      expect(maxError(fast.periodicities, plain.periodicities)).toBeLessThan(1e-3);
    };
    fc.assert(fc.property(seeds, agrees), { numRuns: 10 });
  });
});

describe('describeCycles', () => {
  const described = (samples, describer = describeCycles, places = centres) =>
    describer(samples, places, findPeriods(samples, places).periods);

  it('agrees with the plain version', () => {
    const agrees = (seed) => {
      expect(maxError(described(word(seed)).data, described(word(seed), plainDescription).data)).toBeLessThan(0.05);
    };
    fc.assert(fc.property(seeds, agrees), { numRuns: 10 });
  });

  it('finds minimum-phase pulses coherent, and the same pulses backwards less so', () => {
    const coherence = (samples) => described(samples).data[COHERENCE];
    expect(coherence(ringing(55))).toBeGreaterThan(0.9);
    expect(coherence(ringing(55).reverse())).toBeLessThan(0.8);
  });

  it('ignores level and polarity', () => {
    const changed = word(1).map((sample) => -sample / 64);
    expect(maxError(described(changed).data, described(word(1)).data)).toBeLessThan(0.01);
  });

  it('describes a place alike alone and in a batch', () => {
    expect(described(word(1), describeCycles, centres.slice(18, 19))).toEqual(rowRange(described(word(1)), 18, 19));
  });
});

it.each([
  ['findPeriods', findPeriods, [word(1), centres]],
  ['describeCycles', describeCycles, [word(1), centres, new Float32Array(centres.length).fill(50)]],
])('%s refuses bad input or gives finite results', (_, routine, input) => {
  for (const odd of spoilt(input)) {
    const result = resultOrRefusal(() => routine(...(Array.isArray(odd) ? odd : [odd])));
    expect(result === undefined || isFinite(result)).toBe(true);
  }
  expect(() => routine(...input.with(1, Int32Array.of(4000)))).toThrow(/indices of samples/);
});
