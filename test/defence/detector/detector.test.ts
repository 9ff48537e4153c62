import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { analyse, synthesise } from '../../../lib/attack/index.js';
import { loadSpeech } from '../../../lib/audio/index.js';
import { detectorCountermeasure, detectorScore } from '../../../lib/defence/detector/detector.js';
import { bundledDetectorPath, readDetector, writeDetector } from '../../../lib/defence/detector/model-file.js';
import { addNoise, amplify, resample } from '../../../lib/dsp/index.js';
import { bundledModelPath } from '../../../lib/speaker/default/index.js';
import { noTestData, testData } from '../../support/data.js';
import { mean, seededNoise, syntheticWord, tone } from '../../support/numeric.js';
import { scratchFolders } from '../../support/scratch.js';

const folder = scratchFolders();
const model = await readDetector();
const score = (samples, sampleRate = 16000) => detectorScore(model, { samples, sampleRate });

describe('the detector', () => {
  it('rejects digital silence and a recording shorter than a frame', async () => {
    const detector = detectorCountermeasure(model);
    for (const samples of [new Float32Array(16000), new Float32Array(0), seededNoise(100)]) {
      const trace = await detector.inspect({ samples, sampleRate: 16000 });
      expect(await detector.score(trace, [])).toBeLessThan(detector.threshold);
    }
  });

  it('gives any other sound a finite score, and leaves its samples alone', () => {
    for (const { samples, sampleRate } of [
      tone(440, 1),
      tone(50, 0.03),
      syntheticWord(1, 1, 8000),
      syntheticWord(1, 1, 44100),
    ]) {
      const copy = samples.slice();
      expect(Number.isFinite(score(samples, sampleRate))).toBe(true);
      expect(samples).toEqual(copy);
    }
  });
});

describe('a detector file', () => {
  it('is written back byte for byte', async () => {
    const path = join(folder(), 'copy.safetensors');
    await writeDetector(path, model);
    expect(readFileSync(path).equals(readFileSync(bundledDetectorPath))).toBe(true);
  });

  it('is refused when cut short, not finite or of another kind', async () => {
    const [cut, infinite] = ['cut', 'infinite'].map((name) => join(folder(), name));
    writeFileSync(cut, readFileSync(bundledDetectorPath).subarray(0, -1));
    await writeDetector(infinite, { ...model, threshold: -Infinity });
    for (const path of [cut, infinite, bundledModelPath]) {
      await expect(readDetector(path)).rejects.toMatchObject({
        code: 'INVALID_MODEL',
        message: expect.stringContaining(path),
      });
    }
  });
});

describe.skipIf(noTestData)('on speakers that training never heard', () => {
  const words = () =>
    Promise.all(
      ['s02', 's04', 's05', 's06'].flatMap((speaker) => {
        const names = readdirSync(testData('words', 'audio', speaker))
          .sort()
          .filter((_, i) => i % 12 === 0);
        return names.map((name) => loadSpeech({ path: testData('words', 'audio', speaker, name) }));
      }),
    );
  const passing = (recordings) =>
    mean(recordings.map((audio) => Number(detectorScore(model, audio) >= model.threshold)));

  it.each([16000, 8000])('passes genuine words and stops vocoded ones at %i Hz', async (rate) => {
    const genuine = await words();
    expect(passing(genuine.map((audio) => resample(audio, rate)))).toBeGreaterThan(0.96);
    for (const vocoder of ['mlsa', 'hnm']) {
      const vocoded = synthesise(
        genuine.map((audio) => analyse(audio, vocoder)),
        vocoder,
        genuine.map((_, i) => i),
      );
      expect(passing(vocoded.map((audio) => resample(audio, rate)))).toBeLessThan(0.05);
    }
  });

  it('learns nothing from level, polarity or the length of silence', async () => {
    const changes = (await words()).map(({ samples }) => {
      const padded = addNoise(new Float32Array(5 * 16000), 1, 1e-5);
      padded.set(samples, 2 * 16000 + 37);
      expect(score(amplify(samples, 1 / 64))).toBeCloseTo(score(samples), 1);
      return [amplify(samples, -1), padded].map((changed) => score(changed) - score(samples));
    });
    // Frames fall elsewhere in a padded word, which moves its score a little, either way.
    for (const kind of [0, 1]) expect(Math.abs(mean(changes.map((pair) => pair[kind])))).toBeLessThan(0.25);
    expect(mean(changes.flat().map(Math.abs))).toBeLessThan(0.5);
  });
});
