import type { ResultRow, StudyResults } from '../study/results/schema.js';
import { caveats, thresholdRule } from './caveats.js';
import { conditionName, printable, systemAndGroupName } from './names.js';
import { StudyView } from './study-view.js';
import { cellText, percent, tabulate, type Table } from './tables/table.js';

function summaryTable(view: StudyView): Table {
  const failures = (row: ResultRow): number => row.failedGenuine + row.failedImpostor;
  const anyFailed = view.results.rows.some((row) => failures(row) > 0);
  return tabulate<ResultRow>(
    { name: 'summary', title: 'Results', notes: [thresholdRule(view.results), ...caveats(view.results)] },
    view.systems.flatMap((system) =>
      view.groups.map((gender): [string, ResultRow[]] => [
        systemAndGroupName(system, gender),
        view.rowsOf(system, gender),
      ]),
    ),
    [
      { heading: '', cell: (row) => `  ${conditionName(row)}` },
      { heading: 'Genuine', digits: 0, cell: (row) => row.genuine },
      { heading: 'Impostor', digits: 0, cell: (row) => row.impostor },
      { heading: 'Failed', digits: 0, cell: (row) => (anyFailed ? failures(row) : undefined) },
      { heading: 'EER %', digits: 2, cell: (row) => percent(row.eer) },
      { heading: '100×minDCF', digits: 2, cell: (row) => 100 * row.minDcf },
      { heading: 'MCD dB', digits: 2, cell: (row) => row.mcd ?? undefined },
      { heading: 'FAR %', digits: 2, cell: (row) => percent(row.far) },
      { heading: 'FRR %', digits: 2, cell: (row) => percent(row.frr) },
      { heading: 'Defended FAR %', digits: 2, cell: (row) => percent(view.defended(row)?.far) },
      { heading: 'Defended FRR %', digits: 2, cell: (row) => percent(view.defended(row)?.frr) },
    ],
  );
}

/** The papers' table as aligned text: a block for each system and gender, then what qualifies the figures. */
export function formatResults(results: StudyResults): string {
  const { columns, sections, notes = [] } = summaryTable(new StudyView(results));
  const blocks = sections.map(({ heading, rows }) => [
    [printable(heading), ...columns.slice(1).map((column) => column.heading)],
    ...rows.map((row) => row.map((cell, i) => cellText(cell, columns[i]).value)),
  ]);
  const widths = columns.map((_, i) => Math.max(...blocks.flat().map((line) => line[i].length)));
  const aligned = (line: string[]): string =>
    line.map((text, i) => (i === 0 ? text.padEnd(widths[i]) : text.padStart(widths[i]))).join('  ');
  return [...blocks.map((block) => block.map(aligned)), notes.map(printable)]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
