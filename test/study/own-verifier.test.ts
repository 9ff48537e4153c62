import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { addOutsideScores, readResults, runStudy, type StudyResults } from '../../lib/study/index.js';
import { voxproof } from '../support/cli.js';
import { scratchFolders } from '../support/scratch.js';
import { rowOf, smallRecipe, writeSmallCorpus } from './small-corpus.js';

const scratch = scratchFolders();
let manifest: string;
let out: string;
let results: StudyResults;
let outsideScores: string[];

function fileOf(name: string, content: string) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

const baselineWith = (options: object) =>
  runStudy({ manifest, out: scratch(), recipe: smallRecipe, systems: ['td-gmm'], attacks: ['none'], ...options });

beforeAll(async () => {
  manifest = await writeSmallCorpus(scratch());
  out = scratch();
  results = await runStudy({ manifest, out, recipe: smallRecipe, systems: ['examples/own-verifier.js'], export: true });
  outsideScores = execFileSync(process.execPath, ['examples/score-export.js', join(out, 'export')], {
    encoding: 'utf8',
  })
    .trim()
    .split('\n');
});

describe('a verifier in a module', () => {
  it('goes through the same attacks', () => {
    expect(rowOf(results, { system: 'dtw' }).eer).toBeLessThan(0.3);
    expect(rowOf(results, { system: 'dtw', attack: 'jd-gmm' }).impostor).toBe(96);
  });

  it.each([
    ['{ name: "x", enrol: () => 1 }', /mine\.mjs: score: expected a function/],
    ['{ name: "x", enrol() { throw new Error("no licence"); }, score() {} }', /mine\.mjs: enrol failed: no licence/],
    [
      '{ name: "x", enrol: () => 1, score: (r, m) => r.map(() => m.map(() => NaN)) }',
      /x gave NaN in place of a score for .*\.wav/,
    ],
    ['{ name: "x", enrol: () => 1, score: () => [] }', /x gave undefined in place of a score/],
    ['{ name: "x", enrol: () => () => 1, score: () => [] }', /plain data/],
  ])('is told its fault: %s', async (source, message) => {
    await expect(baselineWith({ systems: [fileOf('mine.mjs', `export default ${source}`)] })).rejects.toThrow(message);
  });
});

describe('a verifier elsewhere', () => {
  it.each([
    ['missing', (lines: string[]) => lines.slice(1), /trials, line \d+: trial .* has no score/],
    ['repeated', (lines: string[]) => [lines[0], ...lines], /line 2: .* duplicate of line 1/],
    ['unknown', (lines: string[]) => ['a b 1', ...lines], /line 1: trial "a b" is not in the key/],
  ])('is told of a %s trial', async (_, edit, message) => {
    const scores = fileOf('scores.txt', edit(outsideScores).join('\n'));
    await expect(addOutsideScores({ study: out, scores, name: 'elsewhere' })).rejects.toThrow(message);
  });

  it('is told when it names no scores', async () => {
    expect((await voxproof(['report', out, '--name', 'elsewhere'])).stderr).toContain('--name needs --scores');
  });

  it('must bring its threshold to a study whose thresholds were fixed', async () => {
    const [study, scores] = [scratch(), fileOf('scores.txt', '')];
    await baselineWith({ out: study, systems: ['examples/own-verifier.js'], export: true, thresholdsFrom: out });
    await expect(addOutsideScores({ study, scores, name: 'elsewhere' })).rejects.toThrow(/fixed beforehand/);
  });

  it('gets the figures that it gets as a module', async () => {
    const { status } = await voxproof([
      'report',
      out,
      '--scores',
      fileOf('scores.txt', outsideScores.join('\n')),
      '--name',
      'elsewhere',
    ]);
    expect(status).toBe(0);
    const both = await readResults(out);
    for (const { gender, attack, genuine, impostor, far, mcd } of results.rows) {
      const row = rowOf(both, { system: 'elsewhere', gender, attack });
      expect(row).toMatchObject({ genuine, impostor, mcd });
      // Exported audio is rounded to 16 bits, which can move a trial across the threshold.
      expect(Math.abs(row.far - far) * impostor).toBeLessThan(2.5);
    }
    expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain('elsewhere');
  });

  it("replaces its earlier rows when asked, and never the study's own", async () => {
    const options = { study: out, scores: fileOf('scores.txt', outsideScores.join('\n')), name: 'twice' };
    const first = await addOutsideScores(options);
    await expect(addOutsideScores(options)).rejects.toThrow(/already added as "twice".*--overwrite/);
    await expect(addOutsideScores({ ...options, name: 'dtw', overwrite: true })).rejects.toThrow(/no system/);

    const flags = ['--scores', options.scores, '--name', 'twice', '--threshold', '1000', '--overwrite'];
    expect((await voxproof(['report', out, ...flags])).status).toBe(0);
    const second = await readResults(out);
    expect(second.settings).toEqual(first.settings);
    expect([second.rows.length, second.details.length]).toEqual([first.rows.length, first.details.length]);
    expect(rowOf(second, { system: 'twice' })).toMatchObject({ threshold: 1000, far: 0 });
  });
});

describe('a countermeasure in a module', () => {
  it("sees a replayed recording's original only when it has been heard", async () => {
    const counting = fileOf(
      'counting.mjs',
      'export default { name: "counting", threshold: -8, inspect: () => 0, score: (_, history) => -history.length }',
    );
    const found = await baselineWith({ attacks: ['replay', 'replay-unheard'], countermeasures: [counting] });
    const far = (attack: string, defended: boolean) => rowOf(found, { attack, defended }).far;
    expect(far('replay', false)).toBeGreaterThan(0);
    expect(far('replay', true)).toBe(0);
    expect(far('replay-unheard', true)).toBe(far('replay', false));
    expect(rowOf(found, { defended: true }).frr).toBe(rowOf(found, {}).frr);
    expect(rowOf(found, { attack: 'replay', defended: true }).aDcf).toBeLessThan(
      rowOf(found, { attack: 'replay' }).aDcf!,
    );
  });
});
