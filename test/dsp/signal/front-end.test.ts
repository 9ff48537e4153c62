import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadSpeech } from '../../../lib/audio/index.js';
import { biquadFilter, detectSpeech, resample, speechFeatures } from '../../../lib/dsp/index.js';
import * as reference from '../../reference/signal/index.js';
import { noTestData, testData } from '../../support/data.js';
import { maxError, rms, seededNoise, syntheticWord, tone } from '../../support/numeric.js';

const at16k = (samples: Float32Array) => ({ samples, sampleRate: 16000 });
const word = syntheticWord();
const options = { rasta: true, c0: true };
const clean = speechFeatures(word, options);

function padded(samples: Float32Array, before: number, after: number) {
  const longer = new Float32Array(before + samples.length + after);
  longer.set(samples, before);
  return longer;
}

test('it agrees with the reference chain', () => {
  const anyOptions = fc.record({
    c0: fc.boolean(),
    cepstra: fc.integer({ min: 1, max: 24 }),
    rasta: fc.boolean(),
    deltas: fc.nat(3),
    normalisation: fc.constantFrom('none', 'mean', 'mean-variance'),
    rangeDb: fc.constantFrom(10, 30, 60),
    overFloorDb: fc.constantFrom(3, 6, 20),
  });
  fc.assert(
    fc.property(anyOptions, (chosen) => {
      const { features, speech } = speechFeatures(word, chosen);
      const expected = reference.speechFeatures(word, chosen);
      expect(speech).toEqual(expected.speech);
      expect(detectSpeech(word, chosen)).toEqual(speech);
      expect(maxError(features.data, expected.features.data)).toBeLessThan(2e-3);
    }),
    { numRuns: 20 },
  );
});

test('it finds the word in the middle half of the recording', () => {
  expect(clean.speech.join('')).toMatch(/^0{23,26}1{47,52}0{22,26}$/);
  expect(clean.features.cols).toBe(39);
});

const lowPass = (pole: number) => [{ b0: 1 - pole, b1: 0, b2: 0, a1: -pole, a2: 0 }];

test.each([
  ['no samples', new Float32Array(0)],
  ['less than a frame', seededNoise(399)],
  ['digital silence', new Float32Array(16000)],
  ['a constant', new Float32Array(16000).fill(0.4)],
  ['a steady tone', tone(440, 1).samples],
  ['white noise', seededNoise(160_000, 1, 0.1)],
  ['rumble', biquadFilter(seededNoise(160_000), lowPass(0.999))],
  ['noise between digital silences', padded(seededNoise(16000, 1, 0.1), 5000, 7777)],
  ['noise with a drop-out', seededNoise(32000, 1, 0.1).fill(0, 9000, 20000)],
])('%s has no speech', (_, samples) => {
  const { features, speech } = speechFeatures(at16k(samples));
  expect(features).toEqual({ data: new Float32Array(0), rows: 0, cols: 36 });
  expect(speech).not.toContain(1);
});

test('digital silence at the ends changes no feature, and only moves the flags', () => {
  fc.assert(
    fc.property(fc.integer({ min: 160, max: 9000 }), fc.integer({ min: 160, max: 9000 }), (before, after) => {
      const { features, speech } = speechFeatures(at16k(padded(word.samples, before, after)), options);
      expect(maxError(features.data, clean.features.data)).toBe(0);
      expect(speech.indexOf(1)).toBe(clean.speech.indexOf(1) + Math.floor(before / 160));
    }),
  );
});

test.each([
  ['an offset', (value: number) => value + 0.4],
  ['a gain of -80 dB', (value: number) => value * 1e-4],
  ['16-bit scale', (value: number) => value * 32768],
])('%s barely changes the features', (_, change) => {
  const { features } = speechFeatures(at16k(padded(word.samples, 800, 800).map(change)), options);
  expect(maxError(features.data, clean.features.data)).toBeLessThan(5e-3);
});

test('given flags replace detection, except on digital silence', () => {
  const noise = seededNoise(16000);
  expect(speechFeatures(word, options, clean.speech)).toEqual(clean);
  expect(speechFeatures(at16k(noise), options, clean.speech).features.rows).toBe(clean.features.rows);

  const { features, speech } = speechFeatures(at16k(noise.fill(0, 8000)), options, clean.speech);
  expect(speech).toEqual(clean.speech.slice().fill(0, 48));
  expect(features.rows).toBe(48 - clean.speech.indexOf(1));
  expect(() => speechFeatures(word, options, new Uint8Array(97))).toThrow('98 flags (one a frame) for speech');
});

describe.skipIf(noTestData)('on real speech', () => {
  test('a trip through 44.1 kHz with an offset keeps the speech frames and their features', async () => {
    const original = await loadSpeech({ path: testData('sentences/SF1/200001.flac') });
    const raised = resample(original, 44100).samples.map((value) => value + 0.2);
    const back = resample({ samples: raised, sampleRate: 44100 }, 16000).samples.subarray(0, original.samples.length);
    const [before, after] = [original, at16k(back)].map((waveform) => speechFeatures(waveform, { highHz: 7200 }));
    expect(before.features.rows).toBeGreaterThan(50);
    expect(after.speech).toEqual(before.speech);
    expect(rms(after.features.data.map((value, i) => value - before.features.data[i]))).toBeLessThan(0.01);
  });
});
