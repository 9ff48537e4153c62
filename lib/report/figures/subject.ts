import type { GenderGroup, ResultDetail, ResultRow } from '../../study/results/schema.js';
import { filePart, groupFilePart } from '../names.js';
import type { StudyView } from '../study-view.js';

/** What one figure is about. */
export interface Subject {
  view: StudyView;
  system: string;
  gender: GenderGroup;
}

const MOST_ROWS = 8;

export function figureName(kind: string, { system, gender }: Subject): string {
  return `${kind}-${filePart(system)}-${groupFilePart(gender)}`;
}

/** The rows to draw. Where there are too many to tell apart, each attack keeps its largest training size. */
export function drawnRows({ view, system, gender }: Subject): (ResultRow & ResultDetail)[] {
  const rows = view.rowsOf(system, gender);
  const kept = rows.length <= MOST_ROWS ? rows : rows.filter((row, i) => rows.at(i + 1)?.attack !== row.attack);
  return kept.flatMap((row) => {
    const detail = view.detail(row);
    return detail ? [{ ...row, ...detail }] : [];
  });
}
