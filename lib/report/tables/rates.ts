import type { ResultRow } from '../../study/results/schema.js';
import { caveats, thresholdRule } from '../caveats.js';
import { GROUP_NAMES } from '../names.js';
import { ofGender, publishedRow, type PublishedRates } from '../papers.js';
import type { StudyView } from '../study-view.js';
import { attackColumns, credited, departures } from './beside-paper.js';
import { percent, tabulate, type Cell, type Table } from './table.js';

export const INTERVALS_NOTE = 'Ranges are 95% confidence intervals, from a bootstrap over speakers.';

const MEASURES: Record<
  keyof PublishedRates,
  { name: string; title: string; note: string; of: (row: ResultRow) => Cell }
> = {
  far: {
    name: 'far',
    title: 'False acceptance rate at the fixed threshold (%)',
    note: INTERVALS_NOTE,
    of: (row) => percent(row.far, row.farInterval),
  },
  eer: {
    name: 'eer',
    title: 'Equal error rate (%)',
    note: INTERVALS_NOTE,
    of: (row) => percent(row.eer, row.eerInterval),
  },
  minDcf: {
    name: 'min-dcf',
    title: 'Minimum detection cost (100 × minDCF)',
    note: 'With the costs of NIST SRE 2006, not normalised: rejecting every trial costs 10.',
    of: (row) => 100 * row.minDcf,
  },
};

/** One measure for every system, attack and gender: Tables 3 and 4 of wu2013, and Table 3 of wu2016. */
export function ratesTable(view: StudyView, measure: keyof PublishedRates): Table {
  const { results } = view;
  const { name, title, note, of } = MEASURES[measure];
  const table = tabulate<ResultRow>(
    { name, title, sectionsBy: 'System', notes: [note, ...caveats(results)] },
    view.bySystem(),
    attackColumns(view, {
      digits: 2,
      ours: (item, gender) => {
        const row = view.row(item, gender);
        return row && of(row);
      },
      published: (item, gender) => ofGender(publishedRow(results, item)?.rates[item.system]?.[measure], gender),
    }),
  );
  return credited(table, results, measure, departures(results, view.conditions));
}

export function thresholdsTable(view: StudyView): Table {
  return tabulate<ResultRow>(
    {
      name: 'thresholds',
      title: 'Thresholds, and errors with no attack',
      sectionsBy: 'System',
      notes: [thresholdRule(view.results)],
    },
    view.baselinesBySystem(),
    [
      { heading: 'Speakers', cell: (row) => GROUP_NAMES[row.gender] },
      { heading: 'Threshold', digits: 3, cell: (row) => row.threshold },
      { heading: 'FRR (%)', digits: 2, cell: (row) => percent(row.frr) },
      { heading: 'FAR (%)', digits: 2, cell: (row) => percent(row.far) },
    ],
  );
}
