import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addNoise, resample } from '../../../lib/dsp/index.js';
import { extractFeatures } from '../../../lib/speaker/default/index.js';
import { seededNoise, tone } from '../../support/numeric.js';
import { featuresOf, say, withSamples } from './voices.js';

const word = say('ann', 'open sesame', 1);
const peak = Math.max(...word.samples);
const burst = (samples: Float32Array) =>
  addNoise(
    samples.map((value, i) => (i > 4000 && i < 14000 ? value : 0)),
    1,
    1e-4,
  );
const oscillation = (wave: (seconds: number) => number) =>
  Float32Array.from({ length: 20000 }, (_, i) => 0.3 * wave(i / 16000));

function sweptNoise() {
  let [last, beforeLast] = [0, 0];
  return seededNoise(20000, 3, 0.01).map((value, i) => {
    [last, beforeLast] = [value + 1.9 * Math.cos(0.1 + i / 15000) * last - 0.9025 * beforeLast, last];
    return last;
  });
}

describe('extractFeatures', () => {
  it.each([
    ['no samples', [], 'silence'],
    ['zeros', new Float32Array(16000), 'silence'],
    ['a constant', new Float32Array(16000).fill(0.5), 'noise'],
    ['steady noise', seededNoise(16000, 1, 0.1), 'noise'],
    ['a burst of noise', burst(seededNoise(20000, 2, 0.1)), 'noise'],
    ['a steady tone', tone(440, 1).samples, 'noise'],
    ['a beep', burst(tone(440, 1.25).samples), 'tone'],
    ['a sweep', burst(oscillation((t) => Math.sin(2 * Math.PI * (300 + 900 * t) * t))), 'tone'],
    ['a buzz', burst(oscillation((t) => ((150 * t) % 1) - 0.5)), 'noise'],
    ['a gliding buzz', burst(oscillation((t) => (((120 + 30 * t) * t) % 1) - 0.5)), 'noise'],
    ['noise whose colour moves', burst(sweptNoise()), 'noise'],
    ['a fragment', word.samples.subarray(6000, 7600), 'too-short'],
    ['over a minute', seededNoise(61 * 16000), 'too-long'],
    ['heavy clipping', word.samples.map((value) => Math.max(-1, Math.min(1, (50 * value) / peak))), 'clipped'],
    ['a NaN', word.samples.with(9000, NaN), 'non-finite'],
    ['an infinity', word.samples.with(9000, Infinity), 'non-finite'],
  ])('refuses %s', (_, samples, problem) => {
    expect(extractFeatures(withSamples(samples))).toMatchObject({ problem });
  });

  it('refuses more speech than a pass-phrase has', () => {
    expect(extractFeatures(say('ann', 'a speech', 1, 20))).toMatchObject({ problem: 'too-long' });
  });

  it('takes any synthetic word, at any gain', () => {
    fc.assert(
      fc.property(fc.string(), fc.string(), fc.integer({ min: -40, max: 20 }), (speaker, phrase, gainDb) => {
        const samples = say(speaker, phrase, 1).samples.map((value) => value * 10 ** (gainDb / 20));
        expect(featuresOf(withSamples(samples)).bandwidth).toBe('wide');
      }),
    );
  });

  it('finds a word in a long quiet recording, and ignores a click', () => {
    const samples = new Float32Array(48000);
    samples.set(word.samples, 16000);
    samples[4000] = 10 * peak;
    const { speech } = featuresOf(withSamples(addNoise(samples, 1, peak / 300)));
    expect(speech[0]).toBeGreaterThan(95);
    expect(speech.at(-1)).toBeLessThan(200);
    expect(speech.length).toBeGreaterThan(0.8 * featuresOf(word).speech.length);
  });

  it('knows telephone audio, also when it comes upsampled', () => {
    const telephone = resample(word, 8000);
    for (const rate of [8000, 16000, 48000]) expect(featuresOf(resample(telephone, rate)).bandwidth).toBe('narrow');
  });
});
