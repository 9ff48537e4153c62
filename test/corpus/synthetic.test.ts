import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeWav } from '../../lib/audio/index.js';
import { readManifest, synthesiseUtterance, writeSyntheticCorpus } from '../../lib/corpus/index.js';
import { groupBy } from '../../lib/runtime/collections.js';
import { rms } from '../support/numeric.js';
import { scratchFolders } from '../support/scratch.js';

const scratch = scratchFolders();
const take = { speaker: 'a', gender: 'm', phrase: 'open', session: '1', seconds: 1, seed: 1 };
const wavOf = (utterance) => encodeWav(synthesiseUtterance(utterance));

const SMALL = {
  backgroundSpeakers: { m: 1, f: 2 },
  evaluationSpeakers: { m: 2, f: 0 },
  phrases: 2,
  takes: 5,
  freeTextPhrases: 1,
  conversionUtterances: 3,
  seconds: 0.5,
  seed: 7,
};

test('an utterance depends on each part of its identity, and on nothing else', () => {
  expect(wavOf(take).equals(wavOf(take))).toBe(true);
  for (const change of [{ speaker: 'b' }, { gender: 'f' }, { phrase: 'shut' }, { session: '2' }, { seed: 2 }]) {
    expect(wavOf({ ...take, ...change }).equals(wavOf(take))).toBe(false);
  }
});

test('every utterance is unclipped speech between stretches of low noise', () =>
  fc.assert(
    fc.property(
      fc.string(),
      fc.string(),
      fc.constantFrom('m', 'f'),
      fc.integer({ min: 1, max: 4 }),
      (speaker, phrase, gender, seconds) => {
        const { samples } = synthesiseUtterance({ ...take, speaker, phrase, gender, seconds });
        expect(samples).toHaveLength(16000 * seconds);
        expect(samples.every((sample) => Math.abs(sample) < 0.9)).toBe(true);
        for (const end of [samples.subarray(0, 400), samples.subarray(-200)]) {
          expect(rms(end)).toBeGreaterThan(1e-4);
          expect(rms(end)).toBeLessThan(rms(samples) / 10);
        }
      },
    ),
  ));

test.each([
  ['m', 95, 140],
  ['f', 170, 245],
])('voices of gender %s have their usual pitch', (gender, low, high) => {
  const pitches = [...'abcdefghi'].map((speaker) => {
    const middle = synthesiseUtterance({ ...take, speaker, gender }).samples.subarray(6000, 10000);
    const lags = Array.from({ length: 160 }, (_, i) => 50 + i);
    const matches = lags.map((lag) => middle.reduce((sum, sample, i) => sum + sample * (middle[i + lag] ?? 0), 0));
    return 16000 / lags[matches.indexOf(Math.max(...matches))];
  });
  const median = pitches.sort((a, b) => a - b)[4];
  expect(median).toBeGreaterThan(low);
  expect(median).toBeLessThan(high);
});

test('a corpus has the rows asked for, says that it is synthetic, and holds the utterances that its rows name', async () => {
  const { rows, synthetic } = await readManifest(await writeSyntheticCorpus(scratch(), SMALL));
  expect(synthetic).toBe(true);
  const counts = Object.fromEntries([...groupBy(rows, (row) => row.role)].map(([role, some]) => [role, some.length]));
  expect(counts).toEqual({ background: 3 * 6, enrol: 2 * 3 * 2, test: 2 * 2 * 3, conversion: 2 * 3 });
  for (const row of rows) expect(readFileSync(row.path).equals(wavOf({ ...row, seconds: 0.5, seed: 7 }))).toBe(true);
});

test("it replaces its own corpus, but never a user's manifest", async () => {
  const folder = scratch();
  await writeSyntheticCorpus(folder, SMALL);
  const path = await writeSyntheticCorpus(folder, { ...SMALL, conversionUtterances: 0 });
  expect(readFileSync(path, 'utf8')).not.toContain('conversion');

  writeFileSync(path, 'mine');
  await expect(writeSyntheticCorpus(folder, SMALL)).rejects.toMatchObject({ code: 'OUTPUT_EXISTS' });
  expect(readFileSync(join(folder, 'manifest.csv'), 'utf8')).toBe('mine');
});

test.each([
  [{ takes: -1 }, 'INVALID_ARGUMENT'],
  [{ evaluationSpeakers: { m: 2 } }, 'INVALID_ARGUMENT'],
  [{ seconds: NaN }, 'INVALID_ARGUMENT'],
  [{ phrases: 2000, backgroundTakes: 2000 }, 'LIMIT_EXCEEDED'],
])('refuses %o', (options, code) => expect(writeSyntheticCorpus(scratch(), options)).rejects.toMatchObject({ code }));
