import { relativeError } from './checks.js';
import type { Timer } from './processes.js';
import type { Rival, RowResult } from './results.js';
import { TWIN, TWIN_TARGET, twins, type Peer, type Row } from './row.js';
import { time } from './timing.js';

export interface Arena {
  /** One for each instruction set, fastest first. */
  ours: Timer[];
  outside?: Timer;
  /** Seconds for each contender. */
  budget: number;
}

const DEFAULT_CHECK = relativeError(1e-4);

function peersOf(row: Row): Record<string, Peer<unknown>> {
  if (!('kernel' in row)) return row.peers ?? {};
  return { ...row.peers, [TWIN]: { task: (input) => row.kernel(input, twins), target: TWIN_TARGET } };
}

/** Times each contender in turn on one input, and compares its answer with ours. */
export async function runRow(row: Row, { ours, outside, budget }: Arena): Promise<RowResult> {
  const { id, title, flops, items = 1 } = row;
  const input = await row.input();
  const timings = [];
  for (const timer of ours) timings.push(await timer.time(id, input, budget));

  const rivals: Rival[] = [];
  for (const [name, { task, target, check = row.check ?? DEFAULT_CHECK }] of Object.entries(peersOf(row))) {
    const theirs = await (typeof task === 'string'
      ? outside?.time(task, input, budget)
      : time(await task(input), budget));
    if (!theirs) continue;
    const { measure, tolerance } = check;
    const difference = Math.max(...timings.map(({ answer }) => check.difference(answer, theirs.answer)));
    const ratio = difference <= tolerance ? theirs.seconds / timings[0].seconds : undefined;
    rivals.push({ name, seconds: theirs.seconds / items, ratio, target, measure, difference, tolerance });
  }
  return { id, title, flops, seconds: timings.map(({ seconds }) => seconds / items), rivals };
}
