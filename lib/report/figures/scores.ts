import * as Plot from '@observablehq/plot';
import type { ResultDetail } from '../../study/results/schema.js';
import { BASELINE, conditionName, formatPercent, systemAndGroupName } from '../names.js';
import { axis, BLUE, chart, fitted, GREY, INK, PALE_BLUE, VERMILION, type Figure } from './chart.js';
import { drawnRows, figureName, type Subject } from './subject.js';

type Point = [score: number, height: number];

const PANEL = 66;
/** The share of a panel that curves may fill. Its name goes above them. */
const CURVE_HEIGHT = 0.64;

/** A frequency polygon, scaled so that its peak is 1. */
function outline({ histogram }: ResultDetail, trials: 'genuine' | 'impostor'): Point[] {
  const counts = histogram[trials];
  const [width, peak] = [(histogram.high - histogram.low) / counts.length, Math.max(1, ...counts)];
  const padded = [0, ...counts, 0];
  return padded
    .map((count, i): Point => [histogram.low + (i - 0.5) * width, count / peak])
    .filter((_, i) => padded[i - 1] > 0 || padded[i] > 0 || padded[i + 1] > 0);
}

/** A panel for each attack: its scores between those of genuine speakers and of impostors in their own voices. */
export function scoresFigure(subject: Subject): Figure {
  const rows = drawnRows(subject);
  const baseline = rows.find((row) => row.attack === BASELINE.attack);
  const panels = rows.map((row, i) => {
    const floor = rows.length - 1 - i;
    const y = ([, height]: Point): number => floor + CURVE_HEIGHT * height;
    const x = ([score]: Point): number => score;
    const label = { y: floor + 0.78 };
    return [
      Plot.areaY(outline(row, 'genuine'), { x, y1: floor, y2: y, fill: PALE_BLUE, stroke: BLUE, strokeWidth: 0.6 }),
      baseline && Plot.line(outline(baseline, 'impostor'), { x, y, stroke: GREY, strokeWidth: 1.2 }),
      row !== baseline && Plot.line(outline(row, 'impostor'), { x, y, stroke: VERMILION, strokeWidth: 2 }),
      Plot.ruleY([floor], { stroke: GREY }),
      Plot.ruleX([row.threshold], {
        y1: floor,
        y2: floor + CURVE_HEIGHT + 0.04,
        strokeWidth: 1.2,
        strokeDasharray: '4 2',
      }),
      Plot.text([fitted(conditionName(row), 44)], { ...label, frameAnchor: 'left' }),
      Plot.text([`${formatPercent(row.far)} accepted`], { ...label, frameAnchor: 'right', fontWeight: 'bold' }),
    ].filter((mark) => mark !== false);
  });
  const svg = chart(
    `Scores: ${systemAndGroupName(subject.system, subject.gender)}`,
    {
      height: rows.length * PANEL + 40,
      marginTop: 2,
      marginRight: 8,
      marginBottom: 38,
      marginLeft: 8,
      x: { ...axis('Score'), grid: false, ticks: 7 },
      y: { domain: [0, rows.length], axis: null },
      marks: panels,
    },
    [
      { label: 'Impostors’ own voices', stroke: GREY, strokeWidth: 1.2 },
      ...(rows.length > 1 ? [{ label: 'Attack', stroke: VERMILION, strokeWidth: 2 }] : []),
      { label: 'Genuine speakers', stroke: PALE_BLUE, strokeWidth: 10 },
      { label: 'Threshold', stroke: INK, strokeWidth: 1.2, strokeDasharray: '4 2' },
    ],
  );
  const caption =
    'Score distributions, each scaled to its own peak. Trials to the right of the threshold are accepted.';
  return { name: figureName('scores', subject), caption, svg };
}
