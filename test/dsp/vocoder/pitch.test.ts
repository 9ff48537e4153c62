import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pitch } from '../../../lib/dsp/vocoder/index.js';
import * as reference from '../../reference/vocoder/index.js';
import { noTestData } from '../../support/data.js';
import { maxError, mean, seededNoise, syntheticWord } from '../../support/numeric.js';
import { noSptk, sptkPitch } from '../../support/sptk.js';
import { realSpeech, SPEECH_FILES } from './examples.js';

/** 0.4 s of five falling harmonics, with a pitch in Hz for each time in seconds. */
function buzz(pitchAt: (seconds: number) => number, sampleRate = 16000) {
  let phase = 0;
  const samples = Float32Array.from({ length: 0.4 * sampleRate }, (_, n) => {
    phase += (2 * Math.PI * pitchAt(n / sampleRate)) / sampleRate;
    return [1, 2, 3, 4, 5].reduce((sum, k) => sum + (0.2 / k) * Math.sin(k * phase), 0);
  });
  return { samples, sampleRate };
}

const relativeErrors = (f0: Float32Array, pitchAt: (seconds: number) => number) =>
  f0.map((hz, t) => Math.abs(hz / pitchAt(t * 0.005) - 1)).subarray(5, -8);

test('finds any constant pitch in the range, at any rate', () => {
  fc.assert(
    fc.property(fc.integer({ min: 60, max: 400 }), fc.constantFrom(8000, 16000, 44100), (hz, sampleRate) => {
      const f0 = pitch(buzz(() => hz, sampleRate));
      expect(Math.max(...relativeErrors(f0, () => hz))).toBeLessThan(0.005);
    }),
    {
      examples: [
        [60, 16000],
        [400, 16000],
      ],
      numRuns: 30,
    },
  );
});

test('follows a glide, in step with it', () => {
  const glide = (seconds: number) => 110 * 2 ** (3 * seconds);
  expect(mean(relativeErrors(pitch(buzz(glide)), glide))).toBeLessThan(0.008);
});

test.each([
  [40, { minF0: 30 }],
  [700, { minF0: 20, maxF0: 1000 }],
])('finds %i Hz with %o', (hz, range) => {
  expect(
    mean(
      relativeErrors(
        pitch(
          buzz(() => hz),
          range,
        ),
        () => hz,
      ),
    ),
  ).toBeLessThan(0.005);
});

test.each([
  ['digital silence', new Float32Array(8000)],
  ['a constant', new Float32Array(8000).fill(0.3)],
  ['white noise', seededNoise(8000, 1, 0.1)],
])('%s is unvoiced', (_, samples) => {
  expect(pitch({ samples, sampleRate: 16000 })).toEqual(new Float32Array(100));
});

test.each([
  ['60 dB quieter', (sample: number) => sample / 1000],
  ['with a DC offset', (sample: number) => sample + 0.2],
])('a word keeps its pitch %s', (_, change) => {
  const word = syntheticWord();
  const f0 = pitch(word).subarray(60, 140);
  expect(Math.min(...f0)).toBeGreaterThan(0);
  expect(maxError(pitch({ ...word, samples: word.samples.map(change) }).subarray(60, 140), f0)).toBeLessThan(0.5);
});

test.each([8000, 16000, 22050, 48000])('equals the reference at %i Hz', (sampleRate) => {
  const word = syntheticWord(0.53, sampleRate, sampleRate);
  expect(maxError(pitch(word), reference.pitch(word))).toBeLessThan(0.05);
});

describe.skipIf(noSptk || noTestData)('beside SPTK', () => {
  test.each(SPEECH_FILES)('agrees on voicing and pitch in %s', async (file) => {
    const speech = await realSpeech(file);
    const theirs = sptkPitch(speech);
    const pairs = Array.from(pitch(speech).subarray(1), (hz, t) => [hz, theirs[t]]);
    expect(mean(pairs.map(([a, b]) => Number(a > 0 === b > 0)))).toBeGreaterThan(0.98);
    const errors = pairs.filter(([a, b]) => a && b).map(([a, b]) => Math.abs(a / b - 1));
    expect(mean(errors.map((error) => Number(error < 0.05)))).toBeGreaterThan(0.95);
    expect(errors.toSorted((a, b) => a - b)[errors.length >> 1]).toBeLessThan(0.001);
  });
});
