import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as signal from '../../../lib/dsp/signal/index.js';
import { withDefaults } from '../../../lib/dsp/signal/feature-options.js';
import { isFinite, resultOrRefusal, spoilt } from '../../support/bad-input.js';
import { noiseMatrix, seededNoise } from '../../support/numeric.js';

const samples = seededNoise(900);
const waveform = { samples, sampleRate: 8000 };
const features = noiseMatrix(5, 16);
const options = withDefaults({ highHz: 3800, rasta: true });

const validCalls: Record<keyof typeof signal, unknown[]> = {
  realFft: [features, noiseMatrix(5, 18)],
  inverseRealFft: [noiseMatrix(5, 18), noiseMatrix(5, 16)],
  resample: [waveform, 16000],
  changeSpeed: [samples, 1.01, 900],
  convolve: [samples, seededNoise(30), { skip: 3, length: 900 }],
  biquadFilter: [samples, [{ b0: 1, b1: 2, b2: 1, a1: -0.5, a2: 0.1 }]],
  signalLevel: [samples],
  amplify: [samples, 2],
  softClip: [samples, 2],
  addNoise: [samples, 1, 0.1],
  gaussianNoise: [100, 1, 0.1],
  frameEnergy: [waveform, options],
  powerSpectrogram: [waveform, options],
  logFilterbank: [waveform, options],
  mfcc: [waveform, options],
  detectSpeech: [waveform, options],
  speechFeatures: [waveform, options, new Uint8Array(9).fill(1)],
  appendDeltas: [features, 2],
  rasta: [features],
  cmvn: [features, 'mean-variance'],
  selectFrames: [features, Uint8Array.of(1, 0, 1, 1, 0)],
};

const call = (name: string, args: unknown[]) => Reflect.apply(signal[name as keyof typeof signal], undefined, args);

function expectFiniteOrRefused(name: string, args: unknown[]) {
  const result = resultOrRefusal(() => call(name, args));
  // The FFTs do not look at their values, so NaN passes through them.
  if (result !== undefined && !name.endsWith('Fft')) expect(isFinite(result)).toBe(true);
}

describe.each(Object.entries(validCalls))('%s', (name, args) => {
  test('gives a finite result or a typed error, whichever part of a call is spoilt', () => {
    expect(isFinite(call(name, args))).toBe(true);
    for (const spoiltArgs of spoilt(args)) if (Array.isArray(spoiltArgs)) expectFiniteOrRefused(name, spoiltArgs);
  });
});

test('any finite samples give finite features', () => {
  const anySamples = fc.float32Array({ noNaN: true, noDefaultInfinity: true, maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(anySamples, (values) => {
      const result = signal.speechFeatures(
        { samples: values, sampleRate: 1000 },
        { filters: 6, cepstra: 4, rasta: true },
      );
      expect(isFinite(result)).toBe(true);
    }),
  );
});

test('samples that are detached during the call are refused', () => {
  const doomed = samples.slice();
  const detaching = {
    samples: doomed,
    get sampleRate() {
      structuredClone(doomed.buffer, { transfer: [doomed.buffer] });
      return 8000;
    },
  };
  expect(() => signal.resample(detaching, 16000)).toThrow('detached');
});

test('results past the limits are refused', () => {
  const long = new Float32Array(2 ** 22 + 1);
  const tooLarge = expect.objectContaining({ code: 'LIMIT_EXCEEDED' });
  expect(() => signal.resample({ samples: long, sampleRate: 1000 }, 384000)).toThrow(tooLarge);
  expect(() => signal.convolve(samples, long)).toThrow(tooLarge);
});
