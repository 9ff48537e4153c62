import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mlsaAnalysis, mlsaFilter, mlsaSynthesis } from '../../../lib/dsp/vocoder/index.js';
import { warp } from '../../reference/vocoder/frames.js';
import * as reference from '../../reference/vocoder/index.js';
import { noTestData } from '../../support/data.js';
import { maxError, noiseMatrix, rms, seededNoise, syntheticWord } from '../../support/numeric.js';
import { noSptk, sptkExcitation, sptkMlsaFilter } from '../../support/sptk.js';
import { amplitudeAt, decibels, flatFrames, realSpeech, signalToError, steadyCepstra } from './examples.js';

const noise = (length: number, sampleRate = 16000) => ({ samples: seededNoise(length), sampleRate });

test('the filter equals the reference at any length, order, alpha and rate', () => {
  const settings = fc.record({
    length: fc.integer({ min: 1, max: 14000 }),
    order: fc.integer({ min: 1, max: 40 }),
    alpha: fc.constantFrom(-0.2, 0, 0.42, 0.55),
    sampleRate: fc.constantFrom(8000, 16000, 44100),
  });
  fc.assert(
    fc.property(settings, ({ length, order, alpha, sampleRate }) => {
      const cepstra = noiseMatrix(Math.ceil(length / Math.round(sampleRate / 200)), order + 1);
      cepstra.data = cepstra.data.map((value, i) => (0.4 * value) / (1 + (i % cepstra.cols)));
      const [[ours], [expected]] = [mlsaFilter, reference.mlsaFilter].map((filter) =>
        filter([noise(length, sampleRate)], [cepstra], { alpha }),
      );
      expect(maxError(ours.samples, expected.samples)).toBeLessThan(1e-3);
    }),
    { numRuns: 25 },
  );
});

test('synthesis equals the reference', () => {
  const utterances = [0.05, 0.9].map((seconds) => mlsaAnalysis(syntheticWord(seconds)));
  const expected = reference.mlsaSynthesis(utterances, { seeds: [5, 6] });
  mlsaSynthesis(utterances, { seeds: [5, 6] }).forEach(({ samples }, i) => {
    expect(signalToError(samples, expected[i].samples)).toBeGreaterThan(70);
  });
});

test('pulses equal the reference, however the pitch jumps', () => {
  const pitches = fc.array(
    fc.oneof(
      fc.constant(0),
      fc.double({ min: 21, max: 2000, noNaN: true }).map((hz) => hz + 0.0137),
    ),
    { size: 'medium' },
  );
  fc.assert(
    fc.property(pitches, (f0) => {
      const frames = [flatFrames(Float32Array.from(f0))];
      expect(maxError(mlsaSynthesis(frames)[0].samples, reference.mlsaSynthesis(frames)[0].samples)).toBeLessThan(1e-3);
    }),
  );
});

test('zeros change nothing', () => {
  expect(mlsaFilter([noise(12000)], [steadyCepstra(150, [])])).toEqual([noise(12000)]);
});

describe('past the range of one Padé approximation', () => {
  const impulse = { samples: new Float32Array(2400).fill(1, 0, 1), sampleRate: 16000 };

  test.each([{ c: [0, 0, 0, 8] }, { c: [0, 7, 0, 0] }, { c: [1, 2, -3, 2, -2, 1.5] }])(
    'the response of $c is still right',
    ({ c }) => {
      const [{ samples }] = mlsaFilter([impulse], [steadyCepstra(30, c)]);
      for (let frequency = 0; frequency <= 0.5; frequency += 1 / 32) {
        const warped = warp(2 * Math.PI * frequency, 0.42);
        const expected = Math.exp(c.reduce((sum, value, m) => sum + value * Math.cos(m * warped), 0));
        // Deeper valleys are lost in the rounding of the peaks.
        if (expected > 0.1) expect(Math.abs(decibels(amplitudeAt(samples, frequency) / expected))).toBeLessThan(1);
      }
    },
  );

  test('a wild frame spoils only its own surroundings', () => {
    const cepstra = steadyCepstra(300, []);
    cepstra.data.set(seededNoise(31, 2, 1e4), 20 * 31);
    const [{ samples }] = mlsaFilter([noise(24000)], [cepstra]);
    expect(samples.every(Number.isFinite)).toBe(true);
    expect(maxError(samples.subarray(6000), noise(24000).samples.subarray(6000))).toBeLessThan(1e-3);
  });

  test('an utterance that needs more passes does not change the others', () => {
    const mild = steadyCepstra(30, [0, 1, 0.5]);
    const [together] = mlsaFilter([noise(2400), impulse], [mild, steadyCepstra(30, [0, 0, 0, 20])]);
    expect(together).toEqual(mlsaFilter([noise(2400)], [mild])[0]);
  });
});

describe.skipIf(noSptk || noTestData)('beside SPTK', () => {
  test('pulses fall where excite puts them, and noise has its power', async () => {
    const { f0 } = mlsaAnalysis(await realSpeech('sentences/SF1/200001.flac'));
    const theirs = sptkExcitation(f0);
    const ours = mlsaSynthesis([flatFrames(f0)])[0].samples.subarray(0, theirs.length);
    const isNoise = (_: number, n: number) => Math.abs(theirs[n]) === 1;
    const pulses = (samples: Float32Array) => samples.filter((sample, n) => !isNoise(sample, n));
    expect(maxError(pulses(ours), pulses(theirs))).toBeLessThan(1e-3);
    expect(rms(ours.filter(isNoise))).toBeCloseTo(1, 1);
  });

  // On the sentence, SPTK's single Padé approximation is off by up to 4 dB in a few frames.
  test.each([
    ['english/fash/cen7-fash-b.flac', 90],
    ['english/mrab/an74-mrab-b.flac', 90],
    ['sentences/TM3/200001.flac', 35],
  ])('the filter equals mlsadf on %s to %i dB', async (file, least) => {
    const { melCepstrum, sampleCount } = mlsaAnalysis(await realSpeech(file));
    const [{ samples }] = mlsaFilter([noise(sampleCount)], [melCepstrum]);
    expect(signalToError(samples, sptkMlsaFilter(noise(sampleCount), melCepstrum))).toBeGreaterThan(least);
  });
});
