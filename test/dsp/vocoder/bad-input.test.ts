import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as vocoder from '../../../lib/dsp/vocoder/index.js';
import { isFinite, resultOrRefusal, spoilt } from '../../support/bad-input.js';
import { syntheticWord } from '../../support/numeric.js';

const word = syntheticWord(0.1);
const frames = { ...vocoder.hnmAnalysis(word), f0: new Float32Array(20).fill(120, 5) };
const analysisOptions = { order: 12, alpha: 0.3, minF0: 50, maxF0: 500 };
const synthesisCall = [[frames, frames], { sampleRate: 16000, alpha: 0.42, seeds: [1, 2] }];

const validCalls: Record<keyof typeof vocoder, unknown[]> = {
  melCepstrum: [word, { order: 12, alpha: 0.3 }],
  pitch: [word, { minF0: 50, maxF0: 500 }],
  maxVoicedFrequency: [word, frames.f0],
  mlsaAnalysis: [word, analysisOptions],
  hnmAnalysis: [word, analysisOptions],
  mlsaSynthesis: synthesisCall,
  hnmSynthesis: synthesisCall,
  mlsaFilter: [[word, word], [frames.melCepstrum, frames.melCepstrum], { alpha: 0.42 }],
};

test.each(Object.entries(validCalls))('%s gives a finite result or a typed error when spoilt', (name, args) => {
  const call = (values: unknown[]) => Reflect.apply(vocoder[name as keyof typeof vocoder], undefined, values);
  expect(isFinite(call(args))).toBe(true);
  for (const values of spoilt(args)) {
    if (Array.isArray(values)) expect(isFinite(resultOrRefusal(() => call(values)) ?? 0)).toBe(true);
  }
});

const anyValues = (minLength: number, maxLength: number) =>
  fc.float32Array({ noNaN: true, noDefaultInfinity: true, minLength, maxLength, size: 'max' });

test('any finite samples give finite frames', () => {
  fc.assert(
    fc.property(anyValues(0, 600), fc.constantFrom(4000, 11025, 192000), (samples, sampleRate) =>
      isFinite(vocoder.hnmAnalysis({ samples, sampleRate }, { order: 8, minF0: 20, maxF0: 1000 })),
    ),
    { numRuns: 25 },
  );
});

test('any finite frames give finite samples', () => {
  fc.assert(
    fc.property(anyValues(60, 60), anyValues(20, 20), anyValues(20, 20), (data, f0, maxVoicedFrequency) => {
      const wild = [{ melCepstrum: { data, rows: 20, cols: 3 }, f0, maxVoicedFrequency, sampleCount: 1555 }];
      return isFinite([vocoder.mlsaSynthesis(wild), vocoder.hnmSynthesis(wild)]);
    }),
  );
});

test.each<[string, () => unknown]>([
  ['an integer from 1 to 104 for order', () => vocoder.melCepstrum(word, { order: 105 })],
  ['a number from 301 to 2000 for maxF0', () => vocoder.pitch(word, { minF0: 300, maxF0: 200 })],
  ['21 rows (one every 5 ms) for utterances[0]', () => vocoder.mlsaSynthesis([{ ...frames, sampleCount: 1601 }])],
  ['for utterances[0].maxVoicedFrequency', () => vocoder.hnmSynthesis([vocoder.mlsaAnalysis(word)])],
  ['31 columns for utterances[1]', () => vocoder.mlsaSynthesis([frames, vocoder.mlsaAnalysis(word, { order: 9 })])],
  ['1 seeds for seeds but received 2', () => vocoder.mlsaSynthesis([frames], { seeds: [1, 2] })],
  [
    '16000 Hz, as the first recording has, for recordings[1]',
    () => vocoder.mlsaFilter([word, { ...word, sampleRate: 8000 }], [frames.melCepstrum, frames.melCepstrum]),
  ],
])('an error says "%s"', (message, call) => {
  expect(call).toThrow(message);
});

test('frames that are detached during the call are refused', () => {
  const f0 = frames.f0.slice();
  const detaching = {
    ...frames,
    get sampleCount() {
      structuredClone(f0.buffer, { transfer: [f0.buffer] });
      return frames.sampleCount;
    },
  };
  expect(() => vocoder.mlsaSynthesis([{ ...frames, f0 }, detaching])).toThrow('detached');
});
