import { IMPORT_LIMIT_SECONDS, type Machine, type Rival, type RowResult, type Run } from './results.js';

const SET_NAMES = { avx512: 'AVX-512', avx2: 'AVX2', baseline: 'Baseline' };

const rounded = (value: number, digits = 3): string => value.toLocaleString('en', { maximumSignificantDigits: digits });

export const times = (ratio: number): string => `${rounded(ratio, ratio < 100 ? 2 : 3)}×`;

function duration(seconds: number): string {
  const thousands = Math.min(3, Math.max(0, Math.ceil(-Math.log10(seconds) / 3)));
  return `${rounded(seconds * 1000 ** thousands)} ${['s', 'ms', 'µs', 'ns'][thousands]}`;
}

function markdown([headings, ...body]: string[][]): string {
  const widths = headings.map((heading, i) => Math.max(heading.length, ...body.map((cells) => cells[i].length)));
  return [headings, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`)
    .join('\n');
}

function ourCells({ id, title, seconds, flops }: RowResult, { sets }: Machine): string[] {
  const share = (i: number): string =>
    flops ? ` (${Math.round((100 * flops) / seconds[i] / sets[i].peakFlops)}%)` : '';
  return [`\`${id}\``, title, ...seconds.map((time, i) => duration(time) + share(i))];
}

function rivalCells({ name, seconds, ratio, target }: Rival): string[] {
  if (ratio === undefined) return [name, duration(seconds), 'answers differ', ''];
  const goal = target ? `${target}×${ratio < target ? ' **missed**' : ''}` : '';
  return [name, duration(seconds), times(ratio), goal];
}

function timesTable({ machine, rows }: Run): string {
  const lines = rows.flatMap((row) => {
    const ours = ourCells(row, machine);
    const rivals = row.rivals.length > 0 ? row.rivals.map(rivalCells) : [['', '', '', '']];
    return rivals.map((rival, i) => [...ours.map((cell) => (i === 0 ? cell : '')), ...rival]);
  });
  const sets = machine.sets.map(({ name }) => SET_NAMES[name]);
  return markdown([['Row', 'Work', ...sets, 'Beside', 'Its time', 'Ratio', 'Target'], ...lines]);
}

/** How far each rival's answer is from ours. */
export function formatAgreement({ rows }: Run): string {
  const figure = (value: number): string => (value > 0 && value < 1e-3 ? value.toExponential(0) : rounded(value, 2));
  const lines = rows.flatMap(({ id, rivals }) =>
    rivals.map((rival) => [`\`${id}\``, rival.name, rival.measure, figure(rival.difference), figure(rival.tolerance)]),
  );
  return markdown([['Row', 'Beside', 'Measure', 'Difference', 'Tolerance'], ...lines]);
}

/** Markdown that also reads well in a terminal. */
export function formatRun(run: Run): string {
  const { command, machine, importSeconds, rows } = run;
  const peaks = machine.sets.map(({ name, peakFlops }) => `${rounded(peakFlops / 1e9)} GFLOP/s on ${SET_NAMES[name]}`);
  const parts = [
    `\`${command}\` (one core, ${machine.cpu}, Node ${machine.node}).\n` +
      `The core's measured peak is ${peaks.join(' and ')}; a percentage is a share of it.`,
  ];
  if (rows.length > 0) parts.push(timesTable(run));
  if (importSeconds) {
    const verdict = importSeconds < IMPORT_LIMIT_SECONDS ? '' : ', **missed**';
    parts.push(
      `\`import 'voxproof'\` takes ${duration(importSeconds)} (target: under ${duration(IMPORT_LIMIT_SECONDS)}${verdict}).`,
    );
  }
  return parts.join('\n\n');
}
