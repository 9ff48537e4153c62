import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hnmAnalysis, hnmSynthesis, mlsaSynthesis } from '../../../lib/dsp/vocoder/index.js';
import { noTestData } from '../../support/data.js';
import { column, mean, rms, syntheticWord } from '../../support/numeric.js';
import { decibels, distortions, realSpeech, SPEECH_FILES } from './examples.js';

describe.each([
  { name: 'MLSA', synthesis: mlsaSynthesis, mostDistortion: 3, mostGain: 6.5 },
  { name: 'harmonic plus noise', synthesis: hnmSynthesis, mostDistortion: 4, mostGain: 2 },
])('$name', ({ synthesis, mostDistortion, mostGain }) => {
  const utterances = [0, 1, 80, 81, 1280, 1281, 5600, 5601, 17000].map((length) =>
    hnmAnalysis(syntheticWord(length / 16000, length)),
  );
  const alone = utterances.map((frames, seed) => synthesis([frames], { seeds: [seed] })[0]);

  test('keeps the length', () => {
    expect(alone.map(({ samples }) => samples.length)).toEqual(utterances.map(({ sampleCount }) => sampleCount));
  });

  test('gives the same samples whatever else is in the batch', () => {
    const bytes = ({ samples }: { samples: Float32Array }) => Buffer.from(samples.buffer);
    fc.assert(
      fc.property(fc.array(fc.nat(utterances.length - 1), { maxLength: 40, size: 'max' }), (seeds) =>
        synthesis(
          seeds.map((i) => utterances[i]),
          { seeds },
        ).every((audio, i) => bytes(audio).equals(bytes(alone[seeds[i]]))),
      ),
      { numRuns: 10 },
    );
  });

  test('another seed gives other noise', () => {
    expect(synthesis([utterances[4]], { seeds: [5] })[0].samples).not.toEqual(alone[4].samples);
  });

  test('digital silence stays under one step of 16-bit audio', () => {
    const [{ samples }] = synthesis([hnmAnalysis({ samples: new Float32Array(4000), sampleRate: 16000 })]);
    expect(Math.max(...samples.map(Math.abs))).toBeLessThan(1 / 32768);
  });

  test.skipIf(noTestData).each(SPEECH_FILES)('keeps the spectrum, level, pitch and timing of %s', async (file) => {
    const speech = await realSpeech(file);
    const before = hnmAnalysis(speech);
    const [vocoded] = synthesis([before]);
    const after = hnmAnalysis(vocoded);
    const [levels, newLevels] = [before, after].map(({ melCepstrum }) => column(melCepstrum, 0));
    const peak = Math.max(...levels);
    const isLoud = (_: number, t: number) => levels[t] > peak - 3;

    expect(mean(distortions(before.melCepstrum, after.melCepstrum).filter(isLoud))).toBeLessThan(mostDistortion);
    expect(Math.abs(decibels(Math.exp(mean(newLevels.filter(isLoud)) - mean(levels.filter(isLoud)))))).toBeLessThan(1);
    expect(Math.abs(decibels(rms(vocoded.samples) / rms(speech.samples)))).toBeLessThan(mostGain);
    const samePitch = before.f0.map((hz, t) => Number(Math.abs(after.f0[t] - hz) <= 0.05 * hz));
    expect(mean(samePitch)).toBeGreaterThan(0.85);
    const [early, inStep, late] = [0, 1, 2].map((lag) =>
      rms(levels.slice(1, -1).map((c0, t) => c0 - newLevels[t + lag])),
    );
    expect(inStep).toBeLessThan(Math.min(early, late));
  });
});
