import Papa from 'papaparse';
import { printable } from '../names.js';
import type { Cell, Column, Table } from './table.js';

type Field = string | number | undefined;

// Enough for any rate, and drops the noise of scaling to per cent.
const tidy = (value: number): number => Number(value.toPrecision(10));

function headings({ group, heading, published }: Column, hasIntervals: boolean): string[] {
  const name = [group, published ? `${heading} (RSR2015)` : heading].filter(Boolean).join(': ');
  return hasIntervals ? [name, `${name}: 95% low`, `${name}: 95% high`] : [name];
}

function fields(cell: Cell, hasIntervals: boolean): Field[] {
  if (typeof cell === 'object') return [cell.value, ...cell.interval].map(tidy);
  const field = typeof cell === 'number' ? tidy(cell) : cell && printable(cell);
  return hasIntervals ? [field, undefined, undefined] : [field];
}

/** One header row and unrounded numbers. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function tableAsCsv({ columns, sections, sectionsBy }: Table): string {
  const hasIntervals = columns.map((_, i) =>
    sections.some(({ rows }) => rows.some((row) => typeof row[i] === 'object')),
  );
  const section = (text: string): string[] => (sectionsBy === undefined ? [] : [printable(text)]);
  const lines = [
    [...section(sectionsBy ?? ''), ...columns.flatMap((column, i) => headings(column, hasIntervals[i]))],
    ...sections.flatMap(({ heading, rows }) =>
      rows.map((row) => [...section(heading), ...row.flatMap((cell, i) => fields(cell, hasIntervals[i]))]),
    ),
  ];
  // Excel reads UTF-8 only after a byte-order mark.
  return `${Papa.BYTE_ORDER_MARK}${Papa.unparse(lines, { escapeFormulae: /^\s*[=+\-@]/, quotes: (field) => typeof field === 'string' })}\r\n`;
}
