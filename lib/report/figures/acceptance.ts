import * as Plot from '@observablehq/plot';
import type { ResultRow } from '../../study/results/schema.js';
import { conditionName, formatPercent, isAttack, systemAndGroupName } from '../names.js';
import { axis, BLUE, chart, fitted, INK, PALE_GREY, VERMILION, type Figure } from './chart.js';
import { drawnRows, figureName, type Subject } from './subject.js';

const BAR = 13;
const GAP = 8;

/** A bar for each attack's FAR, with a second under it where there are defences. */
export function acceptanceFigure(subject: Subject): Figure {
  const { view, system, gender } = subject;
  const rows = drawnRows(subject);
  const defended = rows.some((row) => view.defended(row));
  const pitch = (defended ? 2 : 1) * BAR + GAP;
  const bars = rows.flatMap((row, i) =>
    [row, view.defended(row)].flatMap((shown, j) =>
      shown ? [{ ...shown, y: i * pitch + GAP / 2 + (j + 0.5) * BAR }] : [],
    ),
  );
  type Bar = (typeof bars)[number];
  const fill = (bar: Bar): string => (bar.defended ? BLUE : defended || isAttack(bar) ? VERMILION : PALE_GREY);
  const key = [
    { label: 'Without defences', stroke: VERMILION, strokeWidth: 10 },
    { label: 'With defences (lower bar)', stroke: BLUE, strokeWidth: 10 },
  ];
  const svg = chart(
    `Attempts accepted: ${systemAndGroupName(system, gender)}`,
    {
      height: rows.length * pitch + 40,
      marginTop: 2,
      marginRight: 44,
      marginBottom: 38,
      marginLeft: 172,
      x: {
        ...axis('False acceptance rate (%)'),
        domain: [0, 1],
        ticks: 5,
        tickFormat: (rate: number) => String(Math.round(100 * rate)),
      },
      y: { domain: [rows.length * pitch, 0], axis: null },
      marks: [
        Plot.ruleY(bars, { y: 'y', x1: 0, x2: 'far', stroke: fill, strokeWidth: BAR - 1 }),
        Plot.ruleY(bars, {
          y: 'y',
          x1: (bar: Bar) => bar.farInterval[0],
          x2: (bar: Bar) => bar.farInterval[1],
          stroke: INK,
        }),
        Plot.ruleX([0]),
        Plot.text(bars, {
          y: 'y',
          x: (bar: Bar) => Math.max(bar.far, bar.farInterval[1]),
          text: (bar: Bar) => formatPercent(bar.far),
          textAnchor: 'start',
          dx: 4,
          fontSize: 11,
        }),
        Plot.text(rows, {
          y: (_, i) => (i + 0.5) * pitch,
          x: 0,
          text: (row: ResultRow) => fitted(conditionName(row), 29),
          textAnchor: 'end',
          dx: -6,
        }),
      ],
    },
    defended ? key : [],
  );
  return { name: figureName('accepted', subject), caption: 'Thin lines are 95% confidence intervals.', svg };
}
