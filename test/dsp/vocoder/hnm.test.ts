import { expect, test } from 'vitest';
import { hnmAnalysis, hnmSynthesis, maxVoicedFrequency, mlsaSynthesis } from '../../../lib/dsp/vocoder/index.js';
import * as reference from '../../reference/vocoder/index.js';
import { maxError, mean, rms, syntheticWord } from '../../support/numeric.js';
import { amplitudeAt, flatFrames, signalToError, steadyCepstra } from './examples.js';

const steady = (hz: number) => new Float32Array(100).fill(hz);

test.each([
  { sampleRate: 8000, order: 12, alpha: 0.31 },
  { sampleRate: 16000, order: 30, alpha: 0.42 },
  { sampleRate: 44100, order: 39, alpha: 0.544 },
])('analysis and synthesis equal the reference at %o', (options) => {
  const word = syntheticWord(0.483, 3, options.sampleRate);
  const frames = hnmAnalysis(word, options);
  expect(maxError(frames.maxVoicedFrequency, reference.maxVoicedFrequency(word, frames.f0))).toBeLessThan(0.01);
  const [[ours], [expected]] = [hnmSynthesis, reference.hnmSynthesis].map((synthesis) =>
    synthesis([frames], { ...options, seeds: [9] }),
  );
  expect(signalToError(ours.samples, expected.samples)).toBeGreaterThan(55);
});

test.each([2000, 3500, 6000])('a maximum voiced frequency of %i Hz is found again', (hz) => {
  const [audio] = hnmSynthesis([flatFrames(steady(137), hz)]);
  expect(Math.abs(mean(maxVoicedFrequency(audio, steady(137))) - hz)).toBeLessThan(500);
});

test.each([
  [0, 0],
  [90, 8000],
  [310, 3000],
])('a flat envelope gives unit power at pitch %i and boundary %i', (f0, boundary) => {
  expect(Math.abs(rms(hnmSynthesis([flatFrames(steady(f0), boundary)])[0].samples) - 1)).toBeLessThan(0.03);
});

test('harmonics stop at the boundary', () => {
  const [{ samples }] = hnmSynthesis([flatFrames(steady(200), 3000)]);
  const share = (hz: number) => amplitudeAt(samples, hz / 16000) / samples.length / Math.sqrt(200 / 16000);
  expect(share(2600)).toBeCloseTo(1, 1);
  expect(share(2500)).toBeLessThan(0.05);
  expect(share(3400)).toBeLessThan(0.3);
});

test('a wholly voiced sound has the waveform that the minimum-phase MLSA filter gives', () => {
  const frames = { ...flatFrames(steady(100), 9000), melCepstrum: steadyCepstra(100, [6, 0.8, -0.5, 0.3]) };
  const periods = (samples: Float32Array, start: number) => {
    const whole = samples.subarray(start, start + 1600);
    const offset = mean(whole);
    return whole.map((sample) => sample - offset);
  };
  // After its first, each MLSA pulse falls a sample before the period is out.
  const pulsed = periods(mlsaSynthesis([frames])[0].samples, 799);
  expect(signalToError(periods(hnmSynthesis([frames])[0].samples, 800), pulsed)).toBeGreaterThan(25);
});
