import { groupBy } from '../runtime/collections.js';
import { quoted } from '../runtime/error.js';
import type { Listing } from './manifest-fields.js';

export interface Problem {
  line: number;
  cause: string;
}

type Row = Listing & { line: number };

/** In each group of rows, the first that differs from the group's first row. */
function disagreements(
  rows: readonly Row[],
  groupOf: (row: Row) => string,
  valueOf: (row: Row) => unknown,
  describe: (row: Row, first: Row) => string,
): Problem[] {
  return [...groupBy(rows, groupOf).values()].flatMap((group) => {
    const row = group.find((other) => valueOf(other) !== valueOf(group[0]));
    return row ? [{ line: row.line, cause: describe(row, group[0]) }] : [];
  });
}

/** Faults that lie between rows, each of which would bias a study without any other sign. */
export function findConflicts(rows: readonly Row[]): Problem[] {
  return [
    ...disagreements(
      rows,
      (row) => row.path,
      (row) => row.line,
      (row, first) => `${row.path} is already listed on line ${first.line}`,
    ),
    ...disagreements(
      rows,
      (row) => row.speaker,
      (row) => row.gender,
      (row, first) => `speaker ${quoted(row.speaker)} is ${row.gender} here, but ${first.gender} on line ${first.line}`,
    ),
    ...disagreements(
      rows.filter((row) => row.role),
      (row) => row.speaker,
      (row) => row.role === 'background',
      (row, first) =>
        `speaker ${quoted(row.speaker)} has the role ${row.role} here, but ${first.role} on line ${first.line}. ` +
        'A background speaker can have no other role',
    ),
    ...(['speaker', 'phrase', 'attack'] as const).flatMap((column) =>
      disagreements(
        rows,
        (row) => (row[column] ?? '').toLowerCase().replace(/\s+/g, ' '),
        (row) => row[column],
        (row, first) =>
          `${column} ${quoted(row[column] ?? '')} differs only in case or spacing from ${quoted(first[column] ?? '')} on line ${first.line}. ` +
          'Spell them alike, or rename one',
      ),
    ),
  ];
}
