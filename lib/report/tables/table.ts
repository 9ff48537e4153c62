import { formatCount, formatFixed, printable } from '../names.js';

/** A measurement with its 95% confidence interval. */
export interface Estimate {
  value: number;
  interval: [number, number];
}

export type Cell = string | number | Estimate | undefined;

export interface Column {
  heading: string;
  /** A heading above this column and its neighbours of the same group. */
  group?: string;
  /** Decimal places. A column without them holds text. */
  digits?: number;
  /** Holds a paper's figures, not this study's. */
  published?: boolean;
}

interface TableText {
  /** The files' name, without folder or extension. */
  name: string;
  title: string;
  notes?: string[];
  /** What the sections' headings name, such as "System". */
  sectionsBy?: string;
}

/** One table, ready for any format. The first column names the row. */
export interface Table extends TableText {
  columns: Column[];
  sections: { heading: string; rows: Cell[][] }[];
}

export interface ColumnOf<Item> extends Column {
  cell: (item: Item) => Cell;
}

/** A row for each item. Columns and sections that would be empty are left out. */
export function tabulate<Item>(
  text: TableText,
  sections: [heading: string, items: Item[]][],
  columns: ColumnOf<Item>[],
): Table {
  const filled = columns.filter(({ cell }) => sections.some(([, items]) => items.some((it) => cell(it) !== undefined)));
  return {
    ...text,
    columns: filled,
    sections: sections
      .filter(([, items]) => items.length > 0)
      .map(([heading, items]) => ({ heading, rows: items.map((item) => filled.map(({ cell }) => cell(item))) })),
  };
}

/** A rate in per cent, with its interval if it has one. */
export function percent(rate: number | undefined, interval?: [number, number]): Cell {
  if (rate === undefined) return undefined;
  return interval ? { value: 100 * rate, interval: [100 * interval[0], 100 * interval[1]] } : 100 * rate;
}

/** A cell as people read it. */
export function cellText(cell: Cell, { digits }: Column): { value: string; interval?: string } {
  if (cell === undefined) return { value: '–' };
  if (typeof cell === 'string') return { value: printable(cell) };
  if (typeof cell === 'number') return { value: digits === 0 ? formatCount(cell) : formatFixed(cell, digits) };
  const intervalDigits = cell.interval[1] < 1 ? digits : 1;
  return {
    value: formatFixed(cell.value, digits),
    interval: cell.interval.map((end) => end.toFixed(intervalDigits)).join('–'),
  };
}

/** Runs of neighbouring columns under one group heading, or none if no column has a group. */
export function columnGroups(columns: readonly Column[]): { heading: string; start: number; span: number }[] {
  if (columns.every(({ group }) => group === undefined)) return [];
  const starts = [...columns.keys()].filter((i) => i === 0 || columns[i].group !== columns[i - 1].group);
  return starts.map((start, i) => ({
    heading: columns[start].group ?? '',
    start,
    span: (starts.at(i + 1) ?? columns.length) - start,
  }));
}
