// What a verifier under full load does to the process that holds it. Name a section to run only that.
//   tsx bench/verifier-load.ts [responsiveness] [memory]
//   --seconds 20  --calls 1000000
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { forCalls, forSeconds, inLanes, libraryClient, memoryTrend, runSections, spread } from './load/load.js';
import { Workload } from './load/workload.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: 'string', default: '20' }, calls: { type: 'string', default: '1000000' } },
});

const IDS = 100;
const LANES = 16;
const TICK_MS = 1;

/** What a host application would feel. The delay is the time between ticks of a timer, less the time it asked for. */
async function watchHost(file: string, seconds: number): Promise<string> {
  const ticks = monitorEventLoopDelay({ resolution: TICK_MS });
  const reads: number[] = [];
  ticks.enable();
  await inLanes(1, forSeconds(seconds), async () => {
    const start = performance.now();
    await readFile(file);
    reads.push(performance.now() - start);
    await setTimeout(10);
  });
  ticks.disable();
  const delay = ticks.percentile(99) / 1e6 - TICK_MS;
  return `event-loop delay p99 ${delay.toFixed(2)} ms; reading 64 KiB ${spread(reads)}`;
}

async function responsiveness(folder: string): Promise<void> {
  const [seconds, file] = [Number(values.seconds), join(folder, 'file')];
  await writeFile(file, new Uint8Array(2 ** 16));
  const workload = await Workload.create(folder);
  console.log(`  idle: ${await watchHost(file, seconds / 4)}`);
  for (const [name, store] of Object.entries({ memory: undefined, SQLite: join(folder, 'voices.db') })) {
    const verifier = await workload.verifier(IDS, { store });
    const client = libraryClient(verifier, workload.attempts(IDS));
    await inLanes(LANES, forSeconds(seconds / 4), client);
    let accepted = 0;
    const load = inLanes(LANES, forSeconds(seconds), async () => (await client()) === 'accepted' && accepted++);
    const [host] = await Promise.all([watchHost(file, seconds), load]);
    console.log(`  ${name} store, ${(accepted / seconds).toFixed(0)} accepted a second: ${host}`);
    await verifier.close();
  }
}

/** Recordings of one second, so that a million take minutes. */
async function memory(folder: string): Promise<void> {
  const calls = Number(values.calls);
  const workload = await Workload.create(folder, 1);
  const verifier = await workload.verifier(IDS);
  const client = libraryClient(verifier, workload.attempts(IDS));
  const resident: number[] = [];
  let [done, accepted] = [0, 0];
  await inLanes(LANES, forCalls(calls), async () => {
    if ((await client()) === 'accepted') accepted++;
    if (done++ % Math.ceil(calls / 1000) === 0) resident.push(process.memoryUsage.rss());
  });
  console.log(`  ${calls} calls, ${accepted} accepted; resident memory in each fifth: ${memoryTrend(resident)}`);
  await verifier.close();
}

await runSections({ responsiveness, memory }, positionals);
