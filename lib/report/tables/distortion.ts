import { unique } from '../../runtime/collections.js';
import type { ResultRow } from '../../study/results/schema.js';
import { sweeps, type Sweep } from '../distortion.js';
import { attackName, GROUP_NAMES, systemName } from '../names.js';
import { ofGender, publishedRow } from '../papers.js';
import type { StudyView } from '../study-view.js';
import { attackColumns, credited, departures } from './beside-paper.js';
import { tabulate, type ColumnOf, type Table } from './table.js';

/** MCD describes the attack, so it is the same for every system. */
export function distortionTable(view: StudyView): Table {
  const { results } = view;
  const rows = unique(sweeps(view, view.systems[0]).flatMap((sweep) => sweep.rows));
  const table = tabulate<ResultRow>(
    { name: 'mcd', title: 'Mel-cepstral distortion between impostor and target (dB)' },
    [['', rows]],
    attackColumns(view, {
      digits: 2,
      ours: (row, gender) => view.row(row, gender)?.mcd ?? undefined,
      published: (row, gender) => ofGender(publishedRow(results, row)?.mcd, gender),
    }),
  );
  return credited(table, results, 'mcd', departures(results, rows));
}

export function correlationTable(view: StudyView): Table {
  return tabulate<Sweep>(
    {
      name: 'mcd-far-correlation',
      title: 'Correlation of MCD with FAR',
      sectionsBy: 'System',
      notes: [
        'Pearson’s r, over no conversion and each training size. With so few points it describes a trend, and tests nothing.',
      ],
    },
    view.systems.map((system) => [
      systemName(system),
      sweeps(view, system).filter((it) => it.correlation !== undefined),
    ]),
    [
      { heading: 'Attack', cell: ({ attack }) => attackName(attack) },
      { heading: 'Points', digits: 0, cell: ({ rows }) => rows.length },
      ...view.groups.map((gender): ColumnOf<Sweep> => ({
        heading: GROUP_NAMES[gender],
        digits: 2,
        cell: ({ system, attack }) => sweeps(view, system, gender).find((it) => it.attack === attack)?.correlation,
      })),
    ],
  );
}
