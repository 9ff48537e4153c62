import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { decodeAudio } from '../../lib/audio/index.js';
import { readManifest } from '../../lib/corpus/index.js';
import { parseManifest } from '../../lib/corpus/read-manifest.js';
import { rsr2015Rows } from '../../lib/corpus/rsr2015.js';
import { groupBy, unique } from '../../lib/runtime/collections.js';
import { sphere } from '../audio/support.js';
import { noTestData, testData } from '../support/data.js';
import { scratchFolders } from '../support/scratch.js';

const scratch = scratchFolders();
const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
const padded = (number: number, width: number) => `${number}`.padStart(width, '0');
const having = (rows, role, field) => unique(rows.filter((row) => row.role === role).map((row) => row[field]));
const numbers = (rows, role, field) =>
  having(rows, role, field)
    .map(Number)
    .sort((a, b) => a - b);

/** Each test recording meets every model of its gender and phrase. */
function trialCounts(rows, gender) {
  const byPhrase = groupBy(
    rows.filter((row) => row.gender === gender),
    (row) => row.phrase,
  );
  const counts = { genuine: 0, impostor: 0 };
  for (const takes of byPhrase.values()) {
    const models = having(takes, 'enrol', 'speaker');
    for (const { speaker } of takes.filter((row) => row.role === 'test')) {
      for (const model of models) counts[model === speaker ? 'genuine' : 'impostor']++;
    }
  }
  return counts;
}

describe('any corpus', () => {
  const listing = (speakers: number, phrases: number, takes: number) =>
    range(1, speakers).flatMap((s) =>
      range(1, phrases).flatMap((p) => range(1, takes).map((t) => `${s}_${p}_${t}.wav,${s},${p},${t},`)),
    );
  const assigned = (lines: string[], protocol) =>
    parseManifest(['path,speaker,phrase,session,attack', ...lines].join('\n'), 'list.csv', protocol).rows;

  test('wu2016 takes two thirds of the speakers for the background and a third of the phrases for tests', () => {
    const rows = assigned(listing(12, 12, 10).reverse(), 'wu2016');
    expect(numbers(rows, 'background', 'speaker')).toEqual(range(1, 8));
    expect(numbers(rows, 'test', 'speaker')).toEqual(range(9, 12));
    expect(numbers(rows, 'enrol', 'phrase')).toEqual(range(1, 4));
    expect(numbers(rows, 'enrol', 'session')).toEqual([1, 4, 7]);
    expect(numbers(rows, 'test', 'session')).toEqual([2, 3, 5, 6, 8, 9, 10]);
    expect(numbers(rows, 'conversion', 'phrase')).toEqual(range(5, 12));
    expect(numbers(rows, 'conversion', 'session')).toEqual([1, 2, 3]);
  });

  test('wu2013 takes half, and keeps a sixth of the phrases for the text-independent model', () => {
    const rows = assigned(listing(12, 12, 9), 'wu2013');
    expect(numbers(rows, 'background', 'speaker')).toEqual(range(1, 6));
    expect(numbers(rows, 'test', 'phrase')).toEqual(range(1, 4));
    expect(numbers(rows, 'enrol', 'phrase')).toEqual(range(1, 6));
    expect(numbers(rows, 'conversion', 'phrase')).toEqual(range(7, 12));
  });

  test('for training, every recording is background, with no sessions and however few the speakers', () => {
    const { rows } = parseManifest('path,speaker,phrase\n1.wav,a,p\n2.wav,a,p', 'list.csv', 'training');
    expect(rows.map(({ role }) => role)).toEqual(['background', 'background']);
  });

  test('the least corpus has three speakers who say one phrase twice', () => {
    const rows = assigned([...listing(3, 1, 2), 'spoof.wav,3,1,1,tts'], 'wu2016');
    expect(rows.map(({ role }) => role).join()).toBe('background,background,enrol,test,enrol,test,attack');
    expect(() => assigned(listing(2, 1, 2), 'wu2016')).toThrow(/at least 3 speakers/);
    expect(() => assigned(listing(3, 4, 1), 'wu2016')).toThrow(/nothing to test.*second session/);
  });
});

describe('RSR2015', () => {
  const layout = (men: number, women: number, sentences = range(1, 73)) =>
    Object.entries({ male: men, female: women }).flatMap(([folder, count]) =>
      range(1, count).flatMap((number) => {
        const speaker = folder[0] + padded(number, 3);
        return range(1, 9).flatMap((session) =>
          sentences.map((n) => `sph/${folder}/${speaker}/${speaker}_${padded(session, 2)}_${padded(n, 3)}.sph`),
        );
      }),
    );

  test('wu2013 on the whole corpus', () => {
    const rows = rsr2015Rows('/rsr', layout(157, 143), 'wu2013');
    expect(trialCounts(rows, 'm')).toEqual({ genuine: 50 * 120, impostor: 50 * 120 * 49 });
    expect(trialCounts(rows, 'f')).toEqual({ genuine: 47 * 120, impostor: 47 * 120 * 46 });
    expect(having(rows, 'background', 'path')).toHaveLength(97 * 9 * 60);
    expect(numbers(rows, 'enrol', 'phrase')).toEqual(range(1, 30));
    expect(numbers(rows, 'conversion', 'phrase')).toEqual(range(31, 60));
    expect(having(rows, 'conversion', 'path')).toHaveLength(97 * 30);
  });

  test('wu2016 on the whole corpus', () => {
    const rows = rsr2015Rows('/rsr', layout(157, 143), 'wu2016');
    for (const gender of 'mf') expect(trialCounts(rows, gender)).toEqual({ genuine: 1800, impostor: 1800 * 29 });
    expect(having(rows, 'background', 'speaker')).toHaveLength(120);
    expect(having(rows, 'test', 'speaker').filter((name) => name[0] === 'm')).toEqual(
      range(61, 90).map((n) => `m0${n}`),
    );
    expect(numbers(rows, 'enrol', 'phrase')).toEqual(range(1, 10));
    expect(numbers(rows, 'conversion', 'phrase')).toEqual(range(11, 30));
    expect(having(rows, 'conversion', 'path')).toHaveLength(60 * 20);
  });

  test('a missing file shifts no other to a new role', () => {
    const files = layout(3, 0, [1, 2]).filter((file) => !file.endsWith('m003_01_001.sph'));
    expect(numbers(rsr2015Rows('/rsr', files, 'wu2016'), 'enrol', 'session')).toEqual([1, 4, 7]);
  });

  test('a folder of part of the corpus is divided in the same proportion', async () => {
    const folder = scratch();
    await expect(readManifest(folder)).rejects.toThrow(/no RSR2015 recordings/);
    for (const file of layout(4, 4, [1, 21, 31, 61])) {
      mkdirSync(join(folder, file, '..'), { recursive: true });
      writeFileSync(join(folder, file), sphere({ sample_rate: 16000, sample_byte_format: '01' }, Buffer.alloc(4)));
    }
    const { rows } = await readManifest(folder, 'wu2013');
    expect(having(rows, 'test', 'speaker')).toEqual(['f003', 'f004', 'm003', 'm004']);
    expect(trialCounts(rows, 'f')).toEqual({ genuine: 12, impostor: 12 });
    expect((await decodeAudio({ path: rows[0].path })).samples).toHaveLength(2);

    writeFileSync(join(folder, 'm001_01_001.wav'), '');
    await expect(readManifest(folder)).rejects.toThrow(/is the same recording as/);
  });

  test.skipIf(noTestData)('the recordings that a published list enrols from are enrolment here too', () => {
    const list = readFileSync(testData('protocols/rsr2015-kaldi/enroll_spk2utt'), 'utf8');
    const files = list.match(/[mf]\d+_\d+_\d+/g).map((name) => `${name}.sph`);
    const roles = rsr2015Rows('/rsr', files, 'wu2013')
      .filter((row) => Number(row.phrase) <= 30)
      .map((row) => row.role);
    expect(unique(roles)).toEqual(['background', 'enrol']);
  });
});
