import type { ResultRow, StudyResults } from '../../study/results/schema.js';
import { conditionName, formatCount, systemName } from '../names.js';
import type { StudyView } from '../study-view.js';
import { tabulate, type Table } from './table.js';

const MOST_LISTED = 40;

export function failedTrialsTable(view: StudyView): Table {
  const failed = (row: ResultRow): boolean =>
    row.failedImpostor > 0 || (row.failedGenuine > 0 && row === view.baseline(row.system));
  return tabulate<ResultRow>(
    { name: 'failed-trials', title: 'Trials that could not be scored', sectionsBy: 'System' },
    view.bySystem().map(([system, rows]) => [system, rows.filter(failed)]),
    [
      { heading: 'Attack', cell: conditionName },
      { group: 'Genuine', heading: 'Failed', digits: 0, cell: (row) => row.failedGenuine },
      { group: 'Genuine', heading: 'Trials', digits: 0, cell: (row) => row.genuine },
      { group: 'Impostor', heading: 'Failed', digits: 0, cell: (row) => row.failedImpostor },
      { group: 'Impostor', heading: 'Trials', digits: 0, cell: (row) => row.impostor },
    ],
  );
}

export function failedRecordingsTable({ corpus: { failuresToAcquire: failures } }: StudyResults): Table {
  const cut = `These are the first ${MOST_LISTED} of ${formatCount(failures.length)}; results.json lists them all.`;
  return tabulate(
    {
      name: 'failed-recordings',
      title: 'Recordings that failed to acquire',
      notes: failures.length > MOST_LISTED ? [cut] : [],
    },
    [['', failures.slice(0, MOST_LISTED)]],
    [
      { heading: 'Recording', cell: ({ path }) => path },
      { heading: 'Manifest line', digits: 0, cell: ({ line }) => line ?? undefined },
      { heading: 'Systems', cell: ({ systems }) => systems.map(systemName).join(', ') },
    ],
  );
}
