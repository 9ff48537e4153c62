import { Command } from 'commander';
import { runRow } from './contest.js';
import { describeMachine, importSeconds } from './machine.js';
import { startOurs, startOutsidePeers } from './processes.js';
import type { Run } from './results.js';
import { rows } from './rows/index.js';
import { formatRun } from './table.js';

const program = new Command('bench')
  .description('Times voxproof beside its plain TypeScript twins and its peers. docs/benchmarks.md has the method.')
  .argument('[rows...]', 'only the rows whose ids start so')
  .option('--peers', 'add the outside peers, which "npm run bench:peers" installs')
  .option('--quick', 'short samples, one instruction set, and none of the slow rows')
  .option('--json', 'print the run as JSON')
  .parse();
const { peers, quick = false, json } = program.opts<{ peers?: true; quick?: true; json?: true }>();

const ids = [...rows.map(({ id }) => id), 'import'];
const unknown = program.args.find((start) => !ids.some((id) => id.startsWith(start)));
if (unknown) program.error(`No row's id starts with '${unknown}'. The rows are: ${ids.join(', ')}`);
const isChosen = ({ id, slow }: { id: string; slow?: boolean }): boolean =>
  program.args.length > 0 ? program.args.some((start) => id.startsWith(start)) : !(quick && slow);

const machine = describeMachine(quick);
const choices = quick ? ['--quick', ...program.args] : program.args;
const run: Run = {
  version: 1,
  command: `npm run ${peers ? 'bench:peers' : 'bench'}${choices.length > 0 ? ` -- ${choices.join(' ')}` : ''}`,
  machine,
  importSeconds: isChosen({ id: 'import' }) ? importSeconds() : undefined,
  rows: [],
};
const ours = machine.sets.map(({ name }) => startOurs(name));
const outside = peers && startOutsidePeers();
for (const row of rows.filter(isChosen)) {
  console.error(`Timing ${row.id}`);
  run.rows.push(await runRow(row, { ours, outside, budget: quick ? 0.1 : 0.8 }));
}
for (const timer of [...ours, outside]) timer?.close();

console.log(json ? JSON.stringify(run, undefined, 2) : formatRun(run));
if (run.rows.some(({ rivals }) => rivals.some(({ ratio }) => ratio === undefined))) {
  program.error('Some answers differ by more than their tolerance, so those times do not count.');
}
