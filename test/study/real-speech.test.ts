import { beforeAll, describe, expect, it } from 'vitest';
import { runStudy, type StudyResults } from '../../lib/study/index.js';
import { noTestData, testData } from '../support/data.js';
import { scratchFolders } from '../support/scratch.js';
import { rowOf } from './small-corpus.js';

const scratch = scratchFolders();
const manifest = testData('words/manifest.csv');

// Reference EERs are from an independent implementation on numpy and SPTK.
const TOLERANCE = 1.2;

describe.skipIf(noTestData)('wu2016 on real speech', () => {
  let results: StudyResults;

  beforeAll(async () => {
    const attacks = ['replay', 'vocoded', 'jd-gmm'];
    results = await runStudy({
      manifest,
      out: scratch(),
      recipe: 'wu2016',
      attacks,
      trainSizes: [6, 60],
      maxPairs: 30,
    });
  });

  it('reaches the reference EERs, with TD-HMM ahead of TD-GMM', () => {
    const [gmm, hmm] = ['td-gmm', 'td-hmm'].map((system) => rowOf(results, { system }));
    expect(gmm).toMatchObject({ genuine: 2400, impostor: 25440 });
    expect(gmm.eer).toBeLessThan(TOLERANCE * 0.0376);
    expect(hmm.eer).toBeLessThan(Math.min(TOLERANCE * 0.0317, gmm.eer));
  });

  it.each(['td-gmm', 'td-hmm'])('%s accepts most replays, and nearly all of the vocoded target', (system) => {
    expect(rowOf(results, { system, attack: 'replay' }).far).toBeGreaterThan(0.5);
    expect(rowOf(results, { system, attack: 'vocoded' }).far).toBeGreaterThan(0.9);
  });

  it('converts better with more training, and then at least doubles the male FAR', () => {
    const male = { system: 'td-gmm', gender: 'm' as const };
    const [few, many] = [6, 60].map((trainSize) => rowOf(results, { ...male, attack: 'jd-gmm', trainSize }));
    expect(many.mcd).toBeLessThan(few.mcd!);
    expect(many.far).toBeGreaterThan(Math.max(few.far, 2 * rowOf(results, male).far));
  });
});

it.skipIf(noTestData)("reaches the reference EERs of wu2013's systems", async () => {
  const results = await runStudy({ manifest, out: scratch(), recipe: 'wu2013', attacks: ['none'] });
  expect(rowOf(results, { system: 'td-gmm' }).eer).toBeLessThan(TOLERANCE * 0.0467);
  expect(rowOf(results, { system: 'ti-gmm' }).eer).toBeLessThan(TOLERANCE * 0.203);
});
