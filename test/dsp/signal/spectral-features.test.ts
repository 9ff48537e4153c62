import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frameEnergy, logFilterbank, mfcc, powerSpectrogram } from '../../../lib/dsp/index.js';
import * as reference from '../../reference/signal/index.js';
import { maxError, seededNoise, syntheticWord, tone } from '../../support/numeric.js';

const anyOptions = fc.record(
  {
    frameLengthMs: fc.integer({ min: 20, max: 70 }),
    frameShiftMs: fc.integer({ min: 5, max: 40 }),
    preEmphasis: fc.constantFrom(0, 0.5, 1),
    window: fc.constantFrom('hamming', 'hann', 'blackman', 'rectangular'),
    filters: fc.integer({ min: 20, max: 40 }),
    scale: fc.constantFrom('mel', 'linear'),
    lowHz: fc.nat(400),
    highHz: fc.integer({ min: 3000, max: 4000 }),
    cepstra: fc.integer({ min: 1, max: 19 }),
    c0: fc.boolean(),
  },
  { requiredKeys: [] },
);

test('every stage agrees with the reference, for any options, rate and length', () => {
  fc.assert(
    fc.property(anyOptions, fc.constantFrom(8000, 16000, 22050), fc.nat(6000), (options, sampleRate, length) => {
      const waveform = { samples: seededNoise(length, length, 0.1).map((value) => value + 0.05), sampleRate };
      expect(maxError(frameEnergy(waveform, options), reference.frameEnergy(waveform, options))).toBeLessThan(1e-4);
      for (const [actual, expected] of [
        [powerSpectrogram(waveform, options), reference.powerSpectrogram(waveform, options)],
        [logFilterbank(waveform, options), reference.logFilterbank(waveform, options)],
        [mfcc(waveform, options), reference.mfcc(waveform, options)],
      ]) {
        expect([actual.rows, actual.cols]).toEqual([expected.rows, expected.cols]);
        expect(maxError(actual.data, expected.data)).toBeLessThan(1e-3);
      }
    }),
  );
});

test('by default, a second gives 98 frames of 12 cepstra', () => {
  const cepstra = mfcc(syntheticWord());
  expect([cepstra.rows, cepstra.cols]).toEqual([98, 12]);
  expect(maxError(cepstra.data, reference.mfcc(syntheticWord()).data)).toBeLessThan(1e-3);
});

test("a sine's power lies in its bin, and in the linear filter centred there", () => {
  const plain = { frameLengthMs: 32, preEmphasis: 0, window: 'rectangular' } as const;
  const sine = tone(1000, 0.032, 16000, 1);
  expect(frameEnergy(sine, plain)[0]).toBeCloseTo(10 * Math.log10(0.5), 4);
  expect(maxError(powerSpectrogram(sine, plain).data, new Float32Array(257).fill(256 ** 2, 32, 33))).toBeLessThan(0.1);
  const bands = logFilterbank(sine, { ...plain, scale: 'linear', lowHz: 0, filters: 15 });
  expect(bands.data[1]).toBeCloseTo(Math.log(256 ** 2), 4);
});

test('energy follows level from -190 dB to 300 dB', () => {
  const decibels = Array.from({ length: 701 }, (_, step) => 0.7 * step - 190);
  const samples = Float32Array.from(decibels.flatMap((level) => [1, -1].map((sign) => sign * 10 ** (level / 20))));
  const energy = frameEnergy({ samples, sampleRate: 1000 }, { frameLengthMs: 2, frameShiftMs: 2 });
  expect(maxError(energy, decibels)).toBeLessThan(1e-4);
});

test('digital silence and a constant lie on the floor', () => {
  for (const level of [0, 0.3]) {
    const flat = { samples: new Float32Array(400).fill(level), sampleRate: 16000 };
    expect(frameEnergy(flat)[0]).toBeCloseTo(-200, 3);
    expect(maxError(mfcc(flat).data, new Float32Array(12))).toBeLessThan(1e-4);
  }
});

test.each([
  [{ filters: 200 }, 'each covers an FFT bin'],
  [{ cepstra: 27 }, 'an integer from 1 to 26 for options.cepstra'],
  [{ highHz: 9000 }, 'to 8000 for options.highHz'],
  [{ lowHz: 500, highHz: 400 }, 'options.lowHz'],
  [{ frameShiftMs: 0 }, 'options.frameShiftMs'],
])('%o is refused', (options, message) => {
  expect(() => mfcc(tone(440, 0.1), options)).toThrow(message);
});
