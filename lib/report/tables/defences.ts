import type { GenderGroup, ResultRow } from '../../study/results/schema.js';
import { caveats } from '../caveats.js';
import { conditionName, GROUP_NAMES, groupFilePart } from '../names.js';
import type { StudyView } from '../study-view.js';
import { INTERVALS_NOTE } from './rates.js';
import { percent, tabulate, type Cell, type ColumnOf, type Table } from './table.js';

function beforeAndAfter(
  view: StudyView,
  group: string,
  digits: number,
  of: (row: ResultRow) => Cell,
): ColumnOf<ResultRow>[] {
  const after = (row: ResultRow): Cell => {
    const defended = view.defended(row);
    return defended && of(defended);
  };
  return [
    { group, heading: 'Before', digits, cell: of },
    { group, heading: 'After', digits, cell: after },
  ];
}

export function defencesTable(view: StudyView, gender: GenderGroup): Table {
  return tabulate<ResultRow>(
    {
      name: `defences-${groupFilePart(gender)}`,
      title: `Attacks before and after defences, ${GROUP_NAMES[gender].toLowerCase()}`,
      sectionsBy: 'System',
      notes: [INTERVALS_NOTE, ...caveats(view.results)],
    },
    view.bySystem(gender),
    [
      { heading: 'Attack', cell: conditionName },
      ...beforeAndAfter(view, 'FAR (%)', 2, (row) => percent(row.far, row.farInterval)),
      ...beforeAndAfter(view, 'min a-DCF', 3, (row) => row.aDcf),
      ...beforeAndAfter(view, 'min t-DCF', 3, (row) => row.tDcf),
    ],
  );
}

export function genuineCostTable(view: StudyView): Table {
  const added = (row: ResultRow): Cell => {
    const defended = view.defended(row);
    return defended && percent(defended.frr - row.frr);
  };
  return tabulate<ResultRow>(
    { name: 'cost-to-genuine-users', title: 'What the defences cost genuine users', sectionsBy: 'System' },
    view.baselinesBySystem(),
    [
      { heading: 'Speakers', cell: (row) => GROUP_NAMES[row.gender] },
      { heading: 'Genuine trials', digits: 0, cell: (row) => row.genuine },
      ...beforeAndAfter(view, 'FRR (%)', 2, (row) => percent(row.frr)),
      { heading: 'Points added', digits: 2, cell: added },
    ],
  );
}
