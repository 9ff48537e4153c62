import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { encodeWav } from '../../lib/audio/index.js';
import { readResults, runStudy, type StudyOptions, type StudyResults } from '../../lib/study/index.js';
import { scratchFolders } from '../support/scratch.js';
import { editManifest, rowOf, smallRecipe, writeSmallCorpus } from './small-corpus.js';

const scratch = scratchFolders();
let manifest: string;
let out: string;
let results: StudyResults;

const everything = {
  systems: ['td-gmm', 'td-hmm', 'ti-gmm'],
  attacks: ['replay', 'jd-gmm', 'unit-selection'],
  wrongPhrase: true,
};
const study = (options: Partial<StudyOptions>) =>
  runStudy({ manifest, out: scratch(), recipe: smallRecipe, systems: ['td-gmm'], attacks: ['none'], ...options });

function readScores(folder: string, file: string) {
  const lines = readFileSync(join(folder, 'scores', file), 'utf8')
    .trim()
    .split('\n');
  return lines
    .map((line) => line.split(' '))
    .map(([model, test, score, label]) => ({ model, test, score: Number(score), label }));
}

beforeAll(async () => {
  manifest = await writeSmallCorpus(scratch());
  out = scratch();
  results = await study({ ...everything, out, threads: 2 });
});

describe('a study', () => {
  it('runs the trials of matched gender and phrase', () => {
    for (const system of everything.systems) {
      expect(rowOf(results, { system })).toMatchObject({ genuine: 60, impostor: 96, trainSize: null });
      expect(rowOf(results, { system, gender: 'm' })).toMatchObject({ genuine: 36, impostor: 72 });
      expect(rowOf(results, { system, attack: 'jd-gmm' })).toMatchObject({ genuine: 60, impostor: 96, trainSize: 4 });
      expect(rowOf(results, { system, attack: 'replay' }).impostor).toBe(60);
    }
    expect(results.corpus.groups.at(-1)?.models).toEqual({ 'td-gmm': 10, 'td-hmm': 10, 'ti-gmm': 5 });
  });

  it('tries wrong phrases only on text-dependent systems', () => {
    expect(rowOf(results, { system: 'td-hmm', attack: 'wrong-phrase' }).impostor).toBe(60);
    expect(results.rows.filter((row) => row.system === 'ti-gmm' && row.attack === 'wrong-phrase')).toEqual([]);
  });

  it("gives rates that a count over its score files confirms, at the threshold of each gender's baseline", () => {
    for (const gender of ['m', 'f'] as const) {
      const row = rowOf(results, { system: 'td-hmm', gender, attack: 'jd-gmm' });
      const trials = readScores(out, 'td-hmm/jd-gmm.4.txt').filter(({ model }) => model.startsWith(gender));
      const accepted = (label: string) =>
        trials.filter((trial) => trial.label === label && trial.score >= row.threshold).length;
      expect(row.threshold).toBe(rowOf(results, { system: 'td-hmm', gender }).threshold);
      expect(row.far).toBeCloseTo(accepted('spoof') / row.impostor, 12);
      expect(row.frr).toBeCloseTo(1 - accepted('target') / row.genuine, 12);
    }
  });

  it('measures MCD before and after conversion', () => {
    expect(rowOf(results, { system: 'td-gmm', attack: 'jd-gmm' }).mcd).toBeLessThan(
      rowOf(results, { system: 'td-gmm' }).mcd!,
    );
    expect(rowOf(results, { system: 'td-gmm', attack: 'replay' }).mcd).toBeNull();
  });

  it('stores what it returns, and leaves no work behind', async () => {
    expect(await readResults(out)).toEqual(results);
    expect(readdirSync(out).sort()).toEqual(['examples', 'results.json', 'scores']);
    expect(results.examples.map(({ attack }) => attack)).toEqual(['none', 'replay', 'jd-gmm', 'unit-selection']);
  });

  it('gives the same results on one thread, with the rows in another order', async () => {
    const again = await study({
      ...everything,
      manifest: editManifest(manifest, (rows) => rows.reverse()),
      threads: 1,
    });
    expect(again.rows).toEqual(results.rows);
    expect(again.studyId).toBe(results.studyId);
  });

  it('gives other results with another seed', async () => {
    expect(rowOf(await study({ seed: 2 }), {}).threshold).not.toBe(rowOf(results, { system: 'td-gmm' }).threshold);
  });

  it('scores a sampled pair as the whole study does', async () => {
    const folder = scratch();
    const sampled = await study({ out: folder, attacks: ['jd-gmm'], maxPairs: 2 });
    expect(['m', 'f'].map((gender) => rowOf(sampled, { attack: 'jd-gmm', gender: gender as 'm' }).impostor)).toEqual([
      12, 12,
    ]);
    expect(readScores(out, 'td-gmm/jd-gmm.4.txt')).toEqual(
      expect.arrayContaining(readScores(folder, 'td-gmm/jd-gmm.4.txt')),
    );
  });

  it("applies an earlier study's thresholds", async () => {
    const later = await study({ seed: 2, thresholdsFrom: out });
    for (const { gender, threshold } of later.rows)
      expect(threshold).toBe(rowOf(results, { system: 'td-gmm', gender }).threshold);
  });

  it('counts recordings with no speech as rejections, and names them', async () => {
    writeFileSync(
      join(dirname(manifest), 'silence.wav'),
      encodeWav({ samples: new Float32Array(16000), sampleRate: 16000 }),
    );
    writeFileSync(join(dirname(manifest), 'empty.wav'), encodeWav({ samples: new Float32Array(0), sampleRate: 16000 }));
    const withSilence = editManifest(manifest, (rows) => [
      'silence.wav,m001,m,pass001,10,test,',
      'empty.wav,m002,m,pass001,10,test,',
      ...rows,
    ]);
    const found = await study({ manifest: withSilence, attacks: ['replay', 'jd-gmm'] });
    expect(rowOf(found, {})).toMatchObject({ genuine: 62, failedGenuine: 2, impostor: 100, failedImpostor: 4 });
    expect(rowOf(found, {}).frr).toBeGreaterThanOrEqual(2 / 62);
    expect(rowOf(found, { attack: 'jd-gmm' })).toMatchObject({ impostor: 100, failedImpostor: 4 });
    expect(found.corpus.failuresToAcquire).toContainEqual({ path: 'silence.wav', line: 2, systems: ['td-gmm'] });
  });

  it('scores the spoofs that a manifest lists, apart from a built-in attack of the same name', async () => {
    const listed = editManifest(
      manifest,
      (rows) => ['examples.wav,m001,m,pass001,1,attack,,Replay', ...rows.map((row) => `${row},`)],
      ',attack',
    );
    writeFileSync(
      join(dirname(manifest), 'examples.wav'),
      readFileSync(join(dirname(manifest), 'audio/m001/pass001_1.wav')),
    );
    const found = await study({
      manifest: listed,
      attacks: undefined,
      recipe: { ...smallRecipe, attacks: ['replay'] },
    });
    expect(rowOf(found, { attack: 'Replay-listed' })).toMatchObject({ impostor: 1, far: 1 });
    expect(rowOf(found, { attack: 'replay' }).impostor).toBe(60);
    expect(found.corpus.listedAttacks).toEqual(['Replay-listed']);
  });
});

describe('bad input', () => {
  it('names the line of every missing file', async () => {
    const broken = editManifest(manifest, (rows) => [
      'gone.wav,m001,m,pass001,10,test,',
      'lost.wav,m001,m,pass001,11,test,',
      ...rows,
    ]);
    await expect(study({ manifest: broken })).rejects.toThrow(
      /line 2: .*gone\.wav: no such file.*\n.*line 3: .*lost\.wav/,
    );
  });

  it('names the line of a file that does not decode, before any training, and leaves nothing behind', async () => {
    writeFileSync(join(dirname(manifest), 'notes.wav'), 'not audio');
    const broken = editManifest(manifest, (rows) => ['notes.wav,m001,m,parallel001,2,conversion,', ...rows]);
    const folder = scratch();
    const stages = new Set<string>();
    await expect(
      study({ manifest: broken, out: folder, onProgress: ({ stage }) => stages.add(stage) }),
    ).rejects.toThrow(/line 2: .*notes\.wav/);
    expect([...stages]).toEqual(['features']);
    expect(readdirSync(folder)).toEqual([]);
  });

  it('names recordings that are too long to align, before any training', async () => {
    const samples = new Float32Array(16000 * 100).map((_, i) => Math.sin(i / 9) * (i % 32000 < 27000 ? 0.5 : 0.001));
    for (const name of ['a', 'b'])
      writeFileSync(join(dirname(manifest), `long-${name}.wav`), encodeWav({ samples, sampleRate: 16000 }));
    const long = editManifest(manifest, (rows) => [
      'long-a.wav,f001,f,essay,1,conversion,',
      'long-b.wav,f002,f,essay,1,conversion,',
      ...rows.filter((row) => !row.includes(',conversion,')),
    ]);
    const stages = new Set();
    await expect(
      study({ manifest: long, attacks: ['jd-gmm'], onProgress: ({ stage }) => stages.add(stage) }),
    ).rejects.toThrow(/line 2: .*long-a\.wav lasts 100 s, .* at most 80 s.*\n.*line 3: .*long-b/);
    expect([...stages]).toEqual(['features']);
  });

  it('names results that cannot be read', async () => {
    await expect(readResults(join(manifest, 'results'))).rejects.toMatchObject({ code: 'FILE_UNREADABLE' });
  });

  it.each([
    [/,test,/, {}, /no test rows/],
    [/,enrol,/, {}, /line \d+: .*genuine trials/],
    [/^audio\/(m002|m003|f002)/, {}, /line \d+: .*impostor trials/],
    [/text001.*,enrol,/, { systems: ['ti-gmm'] }, /ti-gmm: .*a phrase that has no test rows/],
    [/^audio\/bf/, {}, /line \d+: td-gmm trains by gender/],
    [/,conversion,/, { attacks: ['jd-gmm'] }, /conversion rows of the same phrase/],
  ])('explains a manifest without rows like %s', async (dropped, options, message) => {
    const thin = editManifest(manifest, (rows) => rows.filter((row) => !dropped.test(row)));
    await expect(study({ manifest: thin, ...options })).rejects.toThrow(message);
  });

  it.each([
    [{ attacks: ['relay'] }, /one of none, .*replay.* for attacks but received 'relay'/],
    [{ systems: ['i-vector'] }, /one of td-gmm/],
    [{ attacks: ['jd-gmm'], trainSizes: [5] }, /at most the 4 parallel utterances/],
    [{ systems: ['td-gmm'], model: 'bundled' }, /runs td-gmm\. Add default to --systems/],
    [{ detector: 'mine.safetensors' }, /--detector needs --defences/],
    [{ maxPairs: 0 }, /maxPairs/],
    [{ recipe: 'wu2014' }, /wu2013, wu2016, default/],
  ])('refuses %j', async (options, message) => {
    await expect(study(options)).rejects.toThrow(message);
  });
});
