import type { AttackSummary, ClassCounts, Summary } from './summary.js';

type Cell = string | undefined;

const percent = (rate?: number): Cell => (rate === undefined ? undefined : `${(100 * rate).toFixed(3)}%`);
const decimal = (value?: number): Cell => value?.toFixed(4);
const significant = (value: number): string => String(Number(value.toPrecision(7)));

function classCounts(kind: Summary['kind'], { genuine, impostor, spoof }: ClassCounts): Cell {
  const counts = { [kind === 'verifier' ? 'target' : 'bona fide']: genuine, 'non-target': impostor, spoofed: spoof };
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  return present.map(([name, count]) => `${count.toLocaleString('en')} ${name}`).join(', ') || undefined;
}

function measureLines(summary: Summary): string[] {
  const { kind, costs, trials } = summary;
  const scale = costs.normalised ? 'normalised' : 'not normalised';
  const rows: [name: string, value: Cell, note?: string][] = [
    ['Trials', classCounts(kind, trials)],
    ['Failures to acquire', classCounts(kind, summary.failures), summary.failuresRejected ? 'rejected' : 'left out'],
    ['EER', percent(summary.eer), `at ${significant(summary.eerThreshold)}`],
    ['ROCCH-EER', percent(summary.rocchEer)],
    [
      'minDCF',
      decimal(summary.minDcf),
      `Ptar ${costs.targetPrior}, Cmiss ${costs.missCost}, Cfa ${costs.falseAcceptCost}, ${scale}`,
    ],
    ['actDCF', decimal(summary.actDcf)],
    ['Cllr', decimal(summary.cllr)],
    ['minCllr', decimal(summary.minCllr)],
    ['Spoof EER', percent(summary.spoofEer)],
    ['min a-DCF', decimal(summary.minADcf)],
    ['Verifier EER', percent(summary.verifierEer)],
    ['min t-DCF 2019', decimal(summary.minTDcf2019)],
    ['min t-DCF 2021', decimal(summary.minTDcf2021)],
    ['Threshold', significant(summary.threshold)],
    ['  FAR', percent(summary.far)],
    ['  FRR', percent(summary.frr)],
    ['  HTER', percent(summary.hter)],
    ['  Spoofs accepted', trials.impostor > 0 ? percent(summary.spoofAcceptRate) : undefined],
  ];
  return rows.flatMap(([name, value, note]) =>
    value ? [`${name.padEnd(21)}${value}${note ? `  (${note})` : ''}`] : [],
  );
}

const ATTACK_COLUMNS: Record<string, (attack: AttackSummary) => Cell> = {
  Attack: ({ attack }) => attack.replace(/\p{Cc}/gu, '\uFFFD'),
  Trials: ({ trials }) => trials.toLocaleString('en'),
  EER: ({ eer }) => percent(eer),
  Accepted: ({ acceptRate }) => percent(acceptRate),
  't-DCF 2019': ({ minTDcf2019 }) => decimal(minTDcf2019),
  't-DCF 2021': ({ minTDcf2021 }) => decimal(minTDcf2021),
};

function attackLines(attacks: readonly AttackSummary[]): string[] {
  const columns = Object.entries(ATTACK_COLUMNS)
    .filter(([, cellOf]) => attacks.some(cellOf))
    .map(([heading, cellOf], column) => {
      const cells = [heading, ...attacks.map((attack) => cellOf(attack) ?? '-')];
      const width = Math.max(...cells.map((cell) => cell.length));
      return cells.map((cell) => (column === 0 ? cell.padEnd(width) : cell.padStart(width)));
    });
  return columns[0].map((_, row) => columns.map((cells) => cells[row]).join('  '));
}

/** For a terminal, with no final newline. */
export function formatSummary(summary: Summary): string {
  const attacks = summary.attacks.length > 0 ? ['', ...attackLines(summary.attacks)] : [];
  return [...measureLines(summary), ...attacks].join('\n');
}
