import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { correlation, sweeps } from '../../lib/report/distortion.js';
import { formatPercent } from '../../lib/report/names.js';
import { finding } from '../../lib/report/page/finding.js';
import { StudyView } from '../../lib/report/study-view.js';
import { modelsTable, trialsTable } from '../../lib/report/tables/counts.js';
import { tableAsCsv } from '../../lib/report/tables/csv.js';
import { defencesTable, genuineCostTable } from '../../lib/report/tables/defences.js';
import { ratesTable } from '../../lib/report/tables/rates.js';
import type { Table } from '../../lib/report/tables/table.js';
import { madeUpResults } from './made-up-results.js';

const viewOf = (options: Parameters<typeof madeUpResults>[0]) => new StudyView(madeUpResults(options));

const records = (table: Table) =>
  Papa.parse<Record<string, unknown>>(tableAsCsv(table), { header: true, dynamicTyping: true, skipEmptyLines: true })
    .data;

describe('published figures', () => {
  test('wu2016’s sweep stands beside the same shares of the conversion data', () => {
    const view = viewOf({ systems: ['td-hmm'] });
    const table = ratesTable(view, 'far');
    expect(
      records(table).map((row) => [row.Attack, row['Male: Paper (RSR2015)'], row['Female: Paper (RSR2015)']]),
    ).toEqual([
      ['No attack', 2.92, 2.39],
      ['Replay', 78.36, 73.14],
      ['JD-GMM, 6 utterances (cf. VC-2)', 4.8, 1.06],
      ['JD-GMM, 15 utterances (cf. VC-5)', 9.17, 2.64],
      ['JD-GMM, 30 utterances (cf. VC-10)', 16.2, 3.77],
      ['JD-GMM, 60 utterances (cf. VC-20)', 21.87, 4.68],
    ]);
    const ours = view.rowsOf('td-hmm', 'f')[1];
    expect(records(table)[1]['Female: This study']).toBeCloseTo(100 * ours.far);
    expect(records(table)[1]['Female: This study: 95% low']).toBeCloseTo(100 * ours.farInterval[0]);
    expect(table.notes?.join(' ')).toMatch(/simulated.*another corpus.*Table 3 of Wu and Li.*shrunk.*real laptop/);
  });

  test('a size that is none of the paper’s shares gets no counterpart', () => {
    const [, row] = records(ratesTable(viewOf({ attacks: [['jd-gmm', 20, 1]] }), 'eer'));
    expect(row).toMatchObject({ Attack: 'JD-GMM, 20 utterances', 'Male: Paper (RSR2015)': null });
  });

  test('wu2013 has its four tables', () => {
    const view = viewOf({ recipe: 'wu2013', systems: ['ti-gmm', 'td-gmm'], attacks: [['unit-selection', 60, 1]] });
    expect(records(trialsTable(view))[3]).toMatchObject({
      'Male: This study': 1500,
      'All speakers: Paper (RSR2015)': 548802,
    });
    expect(records(modelsTable(view))[1]).toMatchObject({
      'Each speaker: This study': 20,
      'All speakers: Paper (RSR2015)': 1940,
    });
    const published = (['eer', 'minDcf', 'far'] as const).map(
      (it) => records(ratesTable(view, it))[1]['Female: Paper (RSR2015)'],
    );
    expect(published).toEqual([30.2, 9.92, 44.4]);
  });

  test.each([
    { recipe: 'default' },
    { recipe: 'constructor' },
    { genders: ['all' as const] },
    { systems: ['toString'] },
  ])('none are shown for %o', (options) =>
    expect(JSON.stringify(ratesTable(viewOf(options), 'far'))).not.toMatch(/Paper|VC-/),
  );
});

test('the defence tables pair each row with its defended twin', () => {
  const view = viewOf({ systems: ['default'], genders: ['all'], attacks: [['replay', null, 3]], defences: true });
  Object.assign(view.results.rows[2], { far: 0.9, aDcf: 0.8 });
  Object.assign(view.results.rows[3], { far: 0.02, aDcf: 0.1, tDcf: 0.2 });
  expect(records(defencesTable(view, 'all'))[1]).toMatchObject({
    'FAR (%): Before': 90,
    'FAR (%): After': 2,
    'min a-DCF: Before': 0.8,
    'min a-DCF: After': 0.1,
    'min t-DCF: After': 0.2,
  });
  expect(records(genuineCostTable(view))[0]['Points added']).toBe(1);
});

describe('the finding', () => {
  const findingOf = (view: StudyView) => finding(view, view.results.rows[0]);
  const one = { systems: ['td-hmm'], genders: ['all' as const] };

  test('leads with the most successful attack, and names those that achieve nothing', () => {
    const view = viewOf({
      ...one,
      attacks: [
        ['wrong-phrase', null, 9],
        ['unit-selection', 60, 0],
        ['replay', null, 3],
      ],
    });
    view.results.rows[3].far = 0.932;
    const { headline, sentences } = findingOf(view);
    expect(headline).toBe('A replayed recording of the speaker gets in 93.2% of the time.');
    expect(sentences.at(-1)).toMatch(/^No more successful.*: Unit selection\.$/);
  });

  test('still speaks of replay when another attack does better', () => {
    const view = viewOf({
      ...one,
      attacks: [
        ['replay', null, 3],
        ['vocoded-hnm', null, 9],
      ],
    });
    expect(findingOf(view).headline).toMatch(/rebuilt by a vocoder, gets in 100% of the time/);
    expect(findingOf(view).sentences[1]).toMatch(/^A replayed recording/);
  });

  test('gives what the defences leave, which may be another attack', () => {
    const view = viewOf({
      ...one,
      attacks: [
        ['replay', null, 4],
        ['replay-unheard', null, 3],
      ],
      defences: true,
    });
    view.results.rows[5].far = 0.6;
    expect(findingOf(view).defended).toMatch(/never heard before gets in 60\.0% of the time.*Genuine attempts/);
  });

  test('says when no attack was tried', () => {
    expect(findingOf(viewOf({ ...one, attacks: [] })).sentences).toEqual(['No attack was tried.']);
  });

  test('never rounds some to none, or most to all', () => {
    expect([0, 1 / 25440, 0.0317, 0.9999, 1].map(formatPercent)).toEqual(['0%', '0.004%', '3.2%', '99.9%', '100%']);
  });
});

describe('MCD against FAR', () => {
  test('the correlation is Pearson’s, and is withheld where it would mean nothing', () => {
    expect(correlation([1, 2, 3, 4], [1, 3, 2, 4])).toBeCloseTo(0.8, 12);
    expect(correlation([1, 2], [2, 1])).toBeUndefined();
    expect(correlation([1, 2, 3], [0.1, 0.1, 0.1])).toBeUndefined();
  });

  test('a sweep runs from no conversion through the sizes, in whatever order they were studied', () => {
    const view = viewOf({
      attacks: [
        ['jd-gmm', 60, 1],
        ['replay', null, 3],
        ['jd-gmm', 6, 0.2],
      ],
    });
    const [sweep, ...others] = sweeps(view, 'td-gmm');
    expect(sweep.rows.map((row) => row.trainSize)).toEqual([null, 6, 60]);
    expect(sweep.correlation).toBeLessThan(0);
    expect(others).toEqual([]);
  });
});
