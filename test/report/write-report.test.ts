import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { spectrogramImage } from '../../lib/report/figures/spectrogram.js';
import { writeReport } from '../../lib/report/index.js';
import type { StudyResults } from '../../lib/study/results/schema.js';
import { scratchFolders } from '../support/scratch.js';
import { madeUpResults, writeExamples } from './made-up-results.js';

const newFolder = scratchFolders();
const small = { systems: ['td-hmm'], genders: ['all' as const] };

async function reportOn(results: StudyResults, folder = newFolder()) {
  await writeReport(results, folder);
  const html = readFileSync(join(folder, 'report.html'), 'utf8');
  const { document } = parseHTML(html);
  const texts = (selector: string) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
  const files = ['figures', 'tables'].flatMap((kind) =>
    readdirSync(join(folder, kind)).map((name) => `${kind}/${name}`),
  );
  return { html, texts, files };
}

test('a full study gets every section, and a file for each figure and table', async () => {
  const [results, folder] = [madeUpResults({ systems: ['td-hmm'], defences: true }), newFolder()];
  writeExamples(results, folder);
  const { texts, files } = await reportOn(results, folder);
  expect(texts('h2').join(', ')).toBe(
    'Findings, Attacks and trials, Error rates, Defences, Scores, Conversion quality, Listen, ' +
      'Most exposed speakers, Failures to acquire, Settings',
  );
  expect(texts('audio')).toHaveLength(6);
  expect(texts('svg image[href^="data:image/png"]')).toHaveLength(6);
  expect(texts('.file').toSorted()).toEqual(files.toSorted());
  expect(files).toEqual(expect.arrayContaining(['figures/det-td-hmm-female.svg', 'tables/far.csv', 'tables/eer.tex']));
  expect(texts('#settings dd')).toEqual(expect.arrayContaining(['7', 'voxproof 0.1.0', '0123456789abcdef']));
});

test.each([
  ['no genders', small],
  ['one gender', { ...small, genders: ['f' as const] }],
  ['no attacks', { ...small, attacks: [] }],
  ['no attacks, with defences', { ...small, attacks: [], defences: true }],
  ['one training size', { ...small, attacks: [['jd-gmm', 60, 1] as [string, number, number]] }],
  [
    'attacks that always or never succeed',
    { ...small, attacks: [50, -50].map((mean): [string, null, number] => [`at ${mean}`, null, mean]) },
  ],
])('a study with %s shows no holes', async (_, options) => {
  const { html, texts } = await reportOn(madeUpResults(options));
  expect(html).not.toMatch(/NaN|undefined|Infinity|\bnull\b/);
  expect(texts('.headline')).toHaveLength(1);
  expect(texts('details')).toEqual([]);
});

test('shows failures to acquire, and cuts a long list short', async () => {
  const results = madeUpResults(small);
  results.rows[0].failedImpostor = 13;
  results.corpus.failuresToAcquire = Array.from({ length: 500 }, (_, i) => ({
    path: `${i}.wav`,
    line: i,
    systems: [],
  }));
  const { texts } = await reportOn(results);
  expect(texts('.caveats')[0]).toContain('500 recordings failed to acquire');
  expect(texts('#failures-to-acquire td')).toContain('13');
  expect(texts('#failures-to-acquire .notes')[0]).toContain('first 40 of 500');
});

test('the same results give the same page', async () => {
  const results = madeUpResults(small);
  expect((await reportOn(results)).html).toBe((await reportOn(results)).html);
});

test('removes an earlier run’s figures and tables, and none of the user’s', async () => {
  const folder = newFolder();
  const earlier = await reportOn(madeUpResults({ ...small, defences: true }), folder);
  expect(earlier.files).toContain('tables/defences-all.tex');
  writeFileSync(join(folder, 'figures/det-mine-all.svg'), '');
  const results = madeUpResults({ ...small, systems: ['td-gmm'], attacks: [] });
  const [again, fresh] = [await reportOn(results, folder), await reportOn(results)];
  expect(again.files.toSorted()).toEqual([...fresh.files, 'figures/det-mine-all.svg'].toSorted());
});

test('leaves out an example that was deleted, and refuses one outside the folder', async () => {
  const [results, folder] = [madeUpResults({ ...small, attacks: [['replay', null, 3]] }), newFolder()];
  writeExamples(results, folder);
  rmSync(join(folder, results.examples[1].file));
  expect((await reportOn(results, folder)).texts('audio')).toHaveLength(1);

  results.examples[0].file = `../${results.examples[0].file}`;
  await expect(writeReport(results, join(folder, 'inner'))).rejects.toMatchObject({ code: 'INVALID_RESULTS' });
  expect(existsSync(join(folder, 'inner'))).toBe(false);
});

test('a spectrogram puts a late 2 kHz tone on the right, a quarter of the way up', () => {
  const samples = Float32Array.from({ length: 16000 }, (_, n) => (n < 8000 ? 0 : Math.sin((2 * Math.PI * n) / 8)));
  const { data, width, height } = decode(spectrogramImage({ samples, sampleRate: 16000 }));
  const column = (share: number) =>
    Array.from({ length: height }, (_, y) => data[y * width + Math.floor(share * width)]);
  expect(column(0.25).every((grey) => grey === 255)).toBe(true);
  expect(column(0.75).indexOf(Math.min(...column(0.75))) / (height - 1)).toBe(0.75);
});
