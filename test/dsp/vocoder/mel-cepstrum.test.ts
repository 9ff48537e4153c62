import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { melCepstrum } from '../../../lib/dsp/vocoder/index.js';
import * as reference from '../../reference/vocoder/index.js';
import { noTestData } from '../../support/data.js';
import { column, maxError, mean, seededNoise, syntheticWord, tone } from '../../support/numeric.js';
import { noSptk, sptkMelCepstrum } from '../../support/sptk.js';
import { distortions, realSpeech, SPEECH_FILES } from './examples.js';

test('equals the reference at any length, order, alpha and rate', () => {
  const settings = fc.record({
    length: fc.integer({ min: 0, max: 1500 }),
    order: fc.integer({ min: 1, max: 34 }),
    alpha: fc.constantFrom(-0.2, 0, 0.31, 0.42),
    sampleRate: fc.constantFrom(8000, 16000, 22050),
  });
  fc.assert(
    fc.property(settings, ({ length, sampleRate, ...options }) => {
      const audio = { samples: seededNoise(length, length, 0.1), sampleRate };
      expect(maxError(melCepstrum(audio, options).data, reference.melCepstrum(audio, options).data)).toBeLessThan(2e-3);
    }),
    { numRuns: 25 },
  );
});

test('digital silence has a flat spectrum at the floor', () => {
  const cepstra = melCepstrum({ samples: new Float32Array(801), sampleRate: 16000 });
  expect(cepstra).toMatchObject({ rows: 11, cols: 31 });
  const flat = cepstra.data.map((_, i) => (i % 31 ? 0 : Math.log(1e-3) / 2));
  expect(maxError(cepstra.data, flat)).toBeLessThan(1e-4);
});

test('gain moves c0 alone', () => {
  const word = syntheticWord(0.3);
  const quiet = melCepstrum(word);
  const loud = melCepstrum({ ...word, samples: word.samples.map((sample) => 8 * sample) });
  expect(mean(distortions(quiet, loud))).toBeLessThan(0.002);
  expect(mean(column(loud, 0)) - mean(column(quiet, 0))).toBeCloseTo(Math.log(8), 3);
});

test.each([100, 1000, 3000, 7000])('the envelope of a pure tone at %i Hz peaks there', (frequency) => {
  const c = melCepstrum(tone(frequency, 0.1), { alpha: 0 }).data.subarray(10 * 31, 11 * 31);
  const envelope = Array.from({ length: 81 }, (_, i) =>
    c.reduce((sum, x, m) => sum + x * Math.cos((m * i * Math.PI) / 80), 0),
  );
  expect(Math.abs(100 * envelope.indexOf(Math.max(...envelope)) - frequency)).toBeLessThanOrEqual(100);
});

describe.skipIf(noSptk)('beside SPTK', () => {
  test.each([
    { sampleRate: 8000, order: 16, alpha: 0.31 },
    { sampleRate: 44100, order: 39, alpha: 0.544 },
    { sampleRate: 48000, order: 59, alpha: 0.554 },
  ])('agrees on a synthetic word at %o', ({ sampleRate, ...options }) => {
    const word = syntheticWord(0.2, 1, sampleRate);
    expect(mean(distortions(melCepstrum(word, options), sptkMelCepstrum(word, options)))).toBeLessThan(0.01);
  });

  test.skipIf(noTestData).each(SPEECH_FILES)('agrees within 0.01 dB on %s', async (file) => {
    const speech = await realSpeech(file);
    const [ours, theirs] = [melCepstrum(speech), sptkMelCepstrum(speech)];
    expect(mean(distortions(ours, theirs))).toBeLessThan(0.01);
    expect(maxError(column(ours, 0), column(theirs, 0))).toBeLessThan(0.01);
  });
});
