import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Verifier } from 'voxproof';
import { repeat } from '../inputs.js';
import type { Attempt } from './workload.js';

/** Makes one attempt. The outcome is "accepted", a reason, an HTTP status or an error's code. */
export type Client = () => Promise<string>;

/** The milliseconds that each attempt took, by outcome. */
export class Outcomes {
  readonly times = new Map<string, number[]>();

  async record(client: Client, start = performance.now()): Promise<void> {
    const outcome = await client();
    if (!this.times.has(outcome)) this.times.set(outcome, []);
    this.of(outcome).push(performance.now() - start);
  }

  of(outcome: string): number[] {
    return this.times.get(outcome) ?? [];
  }

  toString(): string {
    return [...this.times].map(([outcome, times]) => `${outcome}: ${times.length}`).join(', ');
  }
}

export const libraryClient =
  (verifier: Verifier, draw: () => Attempt): Client =>
  async () => {
    const { id, audio } = draw();
    return (await verifier.verify(id, audio)).reason ?? 'accepted';
  };

export function percentile(values: number[], percent: number): number {
  return Float64Array.from(values).sort()[Math.ceil((values.length * percent) / 100) - 1];
}

export const spread = (milliseconds: number[]): string =>
  [50, 99].map((percent) => `p${percent} ${percentile(milliseconds, percent)?.toFixed(2)} ms`).join(', ');

/** The median of each fifth of a run. */
export function memoryTrend(bytes: number[]): string {
  const edge = (fifth: number): number => (fifth * bytes.length) / 5;
  const medians = repeat(5, (fifth) => percentile(bytes.slice(edge(fifth), Math.ceil(edge(fifth + 1))), 50));
  return `${medians.map((median) => (median / 2 ** 20).toFixed(0)).join(', ')} MiB`;
}

export async function inLanes(lanes: number, goesOn: () => boolean, work: () => Promise<unknown>): Promise<void> {
  const lane = async (): Promise<void> => {
    while (goesOn()) await work();
  };
  await Promise.all(repeat(lanes, lane));
}

export function forSeconds(seconds: number): () => boolean {
  const end = performance.now() + 1000 * seconds;
  return () => performance.now() < end;
}

export const forCalls = (calls: number) => (): boolean => calls-- > 0;

/** Sends on schedule whatever the answers do, and times each attempt from when it was due. */
export async function atRate(client: Client, perSecond: number, seconds: number): Promise<Outcomes> {
  const outcomes = new Outcomes();
  const open = new Set<Promise<unknown>>();
  const start = performance.now();
  for (let sent = 0; sent < perSecond * seconds; sent++) {
    const due = start + (1000 * sent) / perSecond;
    if (due > performance.now()) await setTimeout(due - performance.now());
    const attempt: Promise<unknown> = outcomes
      .record(client, Math.min(due, performance.now()))
      .then(() => open.delete(attempt));
    open.add(attempt);
  }
  await Promise.all(open);
  return outcomes;
}

/** Runs the sections that are named, or else all. Each has a temporary folder. */
export async function runSections(
  sections: Record<string, (folder: string) => Promise<void>>,
  names: string[],
): Promise<void> {
  const unknown = names.find((name) => !Object.hasOwn(sections, name));
  if (unknown) throw new Error(`There is no section "${unknown}": choose from ${Object.keys(sections).join(', ')}`);
  for (const name of names.length > 0 ? names : Object.keys(sections)) {
    const folder = mkdtempSync(join(tmpdir(), 'voxproof-bench-'));
    const start = performance.now();
    console.log(`${name}:`);
    await sections[name](folder).finally(() => rmSync(folder, { recursive: true }));
    console.log(`  (${((performance.now() - start) / 1000).toFixed(0)} s)`);
  }
}
