import type { ResultDetail, ResultRow } from '../../study/results/schema.js';
import { conditionName } from '../names.js';
import type { StudyView } from '../study-view.js';
import { percent, tabulate, type ColumnOf, type Table } from './table.js';

const RANKS = ['Most exposed', 'Second', 'Third'];

export function exposedSpeakersTable(view: StudyView): Table {
  const rankColumns = RANKS.flatMap((group, rank): ColumnOf<ResultRow>[] => {
    const ranked = (row: ResultRow): ResultDetail['mostExposed'][number] | undefined =>
      view
        .detail(row)
        ?.mostExposed.filter(({ accepted }) => accepted > 0)
        .at(rank);
    const rate = (row: ResultRow): number | undefined => {
      const target = ranked(row);
      return target && target.accepted / target.trials;
    };
    return [
      { group, heading: 'Speaker', cell: (row) => ranked(row)?.speaker },
      { group, heading: 'FAR', digits: 1, cell: (row) => percent(rate(row)) },
      { group, heading: 'Trials', digits: 0, cell: (row) => ranked(row)?.trials },
    ];
  });
  return tabulate<ResultRow>(
    {
      name: 'most-exposed-speakers',
      title: 'The target speakers with the highest FAR (%), without defences',
      sectionsBy: 'System',
    },
    view.bySystem(),
    [
      { heading: 'Attack', cell: conditionName },
      { heading: 'All', digits: 1, cell: (row) => percent(row.far) },
      ...rankColumns,
    ],
  );
}
