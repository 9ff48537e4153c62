import { groupBy } from '../runtime/collections.js';
import type { GenderGroup, ResultRow } from '../study/results/schema.js';
import type { StudyView } from './study-view.js';

export type MeasuredRow = ResultRow & { mcd: number };

/** One conversion method against one system, as its training data grows. */
export interface Sweep {
  system: string;
  attack: string;
  /** From no conversion to the largest training size. */
  rows: MeasuredRow[];
  /** Pearson's, between MCD and FAR. */
  correlation?: number;
}

// Any two points lie on a line.
const FEWEST_POINTS = 3;

export function correlation(x: readonly number[], y: readonly number[]): number | undefined {
  if (x.length < FEWEST_POINTS || new Set(x).size === 1 || new Set(y).size === 1) return undefined;
  const [dx, dy] = [x, y].map((values) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return values.map((value) => value - mean);
  });
  return dx.reduce((sum, value, i) => sum + value * dy[i], 0) / (Math.hypot(...dx) * Math.hypot(...dy));
}

export function sweeps(view: StudyView, system: string, gender: GenderGroup = view.overall): Sweep[] {
  const measured = view.rowsOf(system, gender).filter((row): row is MeasuredRow => row.mcd !== null);
  const unconverted = measured.filter((row) => row === view.baseline(system, gender));
  const converted = measured.filter((row) => row.trainSize !== null);
  return [...groupBy(converted, (row) => row.attack)].map(([attack, sizes]) => {
    const rows = [...unconverted, ...sizes];
    const [mcds, fars] = [rows.map((row) => row.mcd), rows.map((row) => row.far)];
    return { system, attack, rows, correlation: correlation(mcds, fars) };
  });
}
