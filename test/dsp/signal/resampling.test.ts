import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeSpeed, resample } from '../../../lib/dsp/index.js';
import * as reference from '../../reference/signal/index.js';
import { maxError, rms, seededNoise, tone } from '../../support/numeric.js';

const middle = (samples: Float32Array) => samples.subarray(samples.length / 3, (2 * samples.length) / 3);

const ratePairs = [
  [8000, 16000],
  [11025, 16000],
  [44100, 16000],
  [48000, 16000],
  [16000, 44100],
  [16001, 16000],
  [16000, 22051],
  [44101, 8000],
  [384000, 1000],
  [1000, 384000],
];

test.each(ratePairs)('%i Hz to %i Hz keeps the level and phase of tones in the pass band', (from, to) => {
  for (const share of [0.05, 0.9]) {
    const frequency = (share * Math.min(from, to)) / 2;
    const { samples, sampleRate } = resample(tone(frequency, 1, from), to);
    expect([samples.length, sampleRate]).toEqual([to, to]);
    expect(maxError(middle(samples), middle(tone(frequency, 1, to).samples))).toBeLessThan(2e-5);
  }
});

test.each([48000, 44100, 44101])('from %i Hz, what would alias is 95 dB down', (from) => {
  for (const frequency of [8010, 8100, 9000, 20000]) {
    const input = tone(frequency, 0.1, from);
    expect(rms(middle(resample(input, 16000).samples)) / rms(input.samples)).toBeLessThan(10 ** (-95 / 20));
  }
});

test('a constant stays constant up to the ends', () => {
  const { samples } = resample({ samples: new Float32Array(4410).fill(0.25), sampleRate: 44100 }, 16000);
  expect(maxError(samples, new Float32Array(1600).fill(0.25))).toBeLessThan(1e-5);
});

test('resampling agrees with the reference at any length', () => {
  fc.assert(
    fc.property(fc.constantFrom(...ratePairs.slice(0, -1)), fc.nat(4000), ([sampleRate, to], length) => {
      const input = { samples: seededNoise(length, length, 0.3), sampleRate };
      expect(maxError(resample(input, to).samples, reference.resample(input, to).samples)).toBeLessThan(2e-5);
    }),
  );
});

test('a waveform at the wanted rate is left alone', () => {
  const input = tone(440, 0.01);
  expect(resample(input, 16000).samples).toBe(input.samples);
  expect(changeSpeed(input.samples, 1)).toSatisfy((same: Float32Array) => maxError(same, input.samples) < 1e-7);
});

test.each([1 + 30e-6, 1 - 300e-6, 0.7, 1.25])('a speed of %f scales a frequency by as much', (factor) => {
  const changed = changeSpeed(tone(5000, 1).samples, factor, 12000);
  expect(maxError(middle(changed), middle(tone(5000 * factor, 0.75).samples))).toBeLessThan(2e-5);
  const noise = seededNoise(1001, 1, 0.3);
  expect(maxError(changeSpeed(noise, factor), reference.changeSpeed(noise, factor))).toBeLessThan(2e-5);
});

test('past the end, a changed signal rests at its mean', () => {
  expect(changeSpeed(Float32Array.of(1, 2, 3), 2, 500)[499]).toBeCloseTo(2, 4);
});
