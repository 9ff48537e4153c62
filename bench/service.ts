// `voxproof serve` under load, on 127.0.0.1. Name sections to run only those.
//   tsx bench/service.ts [efficiency] [latency] [overload] [kills] [replicas] [ids]
//   --warm-up 10000  --seconds 20  --overload-seconds 300  --kills 50  --races 500  --ids 100000 (needs about 12 GB of temporary disk)
// `replicas` needs a PostgreSQL URL in VOXPROOF_TEST_POSTGRES, where it makes and drops a schema.
import { randomInt, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import Database from 'libsql';
import pg from 'pg';
import { createVerifier } from 'voxproof';
import { repeat } from './inputs.js';
import {
  atRate,
  forCalls,
  forSeconds,
  inLanes,
  libraryClient,
  memoryTrend,
  Outcomes,
  runSections,
  spread,
  type Client,
} from './load/load.js';
import { Server } from './load/server.js';
import { Workload } from './load/workload.js';

const number = (value: number) => ({ type: 'string', default: `${value}` }) as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    // Calls that fill the histories, and let the compiler settle.
    'warm-up': number(10_000),
    seconds: number(20),
    'overload-seconds': number(300),
    kills: number(50),
    races: number(500),
    ids: number(100_000),
  },
});
const option = (name: keyof typeof values): number => Number(values[name]);

const IDS = 100;
const LANES = 16;
const ROUNDS = 5;

interface Contender {
  name: string;
  client: Client;
  cpuSeconds(): Promise<number>;
}

interface Served extends Contender {
  server: Server;
}

async function serve(folder: string, workload: Workload, ids = IDS, defences = true): Promise<Served> {
  const store = join(folder, `${randomUUID()}.db`);
  await (await workload.verifier(ids, { store, defences })).close();
  const policy = defences ? ['--detector', workload.detector] : ['--no-defences'];
  const server = await Server.start(folder, ['--store', store, ...policy]);
  const client = server.client(workload.attempts(ids));
  await inLanes(LANES, forCalls(option('warm-up')), client);
  return { name: `HTTP, ${ids} ids`, server, client, cpuSeconds: () => server.metric('process_cpu_seconds_total') };
}

/** Contenders take turns, so that a change in the machine's speed falls on all. Costs are for an accepted attempt. */
async function costs(contenders: Contender[], lanes: number): Promise<{ cpu: number; wall: number }[]> {
  const totals = contenders.map(() => ({ cpu: 0, wall: 0, outcomes: new Outcomes() }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { client, cpuSeconds }] of contenders.entries()) {
      const total = totals[index];
      const [cpu, start] = [await cpuSeconds(), performance.now()];
      await inLanes(lanes, forSeconds(option('seconds') / ROUNDS), () => total.outcomes.record(client));
      total.wall += (performance.now() - start) / 1000;
      total.cpu += (await cpuSeconds()) - cpu;
    }
  }
  return totals.map(({ cpu, wall, outcomes }, index) => {
    const accepted = outcomes.of('accepted').length;
    const rates = `${(accepted / cpu).toFixed(0)} a CPU second, ${(accepted / wall).toFixed(0)} a second`;
    console.log(`  ${contenders[index].name}: ${rates} (${outcomes})`);
    return { cpu: cpu / accepted, wall: wall / accepted };
  });
}

/** Verifications a second. */
const capacityOf = async (served: Served): Promise<number> => 1 / (await costs([served], LANES))[0].wall;

async function efficiency(folder: string): Promise<void> {
  const workload = await Workload.create(folder);
  const served = await serve(folder, workload);
  const verifier = await workload.verifier(IDS, { store: join(folder, 'library.db') });
  const client = libraryClient(verifier, workload.attempts(IDS));
  await inLanes(LANES, forCalls(option('warm-up')), client);
  const cpuSeconds = async (): Promise<number> => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
  const [http, library] = await costs([served, { name: `library, ${IDS} ids`, client, cpuSeconds }], LANES);
  console.log(`  HTTP gives ${((100 * library.cpu) / http.cpu).toFixed(0)}% of the library's rate a CPU second`);
  await Promise.all([served.server.stop(), verifier.close()]);
}

async function latency(folder: string): Promise<void> {
  const served = await serve(folder, await Workload.create(folder));
  const rate = (await capacityOf(served)) / 2;
  const outcomes = await atRate(served.client, rate, option('seconds'));
  console.log(`  at ${rate.toFixed(0)} a second: ${spread(outcomes.of('accepted'))} (${outcomes})`);
  await served.server.stop();
}

async function overload(folder: string): Promise<void> {
  // More ids than requests in flight, so that none has two at once.
  const served = await serve(folder, await Workload.create(folder), 10 * IDS);
  const [rate, seconds] = [2 * (await capacityOf(served)), option('overload-seconds')];
  const memory: number[] = [];
  const watching = inLanes(1, forSeconds(seconds), async () => {
    await setTimeout(1000);
    memory.push(await served.server.metric('process_resident_memory_bytes'));
  });
  const [outcomes] = await Promise.all([atRate(served.client, rate, seconds), watching]);
  console.log(`  at ${rate.toFixed(0)} a second for ${seconds} s: ${outcomes}`);
  for (const [outcome, times] of outcomes.times) console.log(`  ${outcome}: ${spread(times)}`);
  console.log(`  resident memory in each fifth: ${memoryTrend(memory)}`);
  await served.server.stop();
}

async function kills(folder: string): Promise<void> {
  const { takes, recordings, detector } = await Workload.create(folder);
  const store = join(folder, 'voices.db');
  const acknowledged: string[] = [];
  let [sent, refused] = [0, 0];
  for (let kill = 0; kill < option('kills'); kill++) {
    const server = await Server.start(folder, ['--store', store]);
    const enrol = async (id = `${sent++}`): Promise<void> => {
      if ((await server.enrol(id, takes)) === 201) acknowledged.push(id);
      else refused++;
    };
    await enrol();
    // Each lane enrols until the kill cuts its request off.
    const enrolling = Promise.allSettled(repeat(8, () => inLanes(1, () => true, enrol)));
    await setTimeout(randomInt(50, 500));
    await Promise.all([server.stop('SIGKILL'), enrolling]);
  }

  const verifier = await createVerifier({ store, detector });
  const stored = new Set<string>();
  for await (const id of verifier.ids()) stored.add(id);
  const decisions = await verifier.verifyBatch([...stored].map((id) => ({ id, audio: recordings[0] })));
  await verifier.close();
  const [integrity] = new Database(store).prepare('PRAGMA integrity_check').pluck().all();
  const lost = acknowledged.filter((id) => !stored.has(id)).length;
  console.log(
    `  ${option('kills')} kills, ${sent} enrolments sent, ${refused} refused, ${acknowledged.length} acknowledged`,
  );
  console.log(`  lost: ${lost}; stored but not verifying: ${decisions.filter(({ accepted }) => !accepted).length}`);
  console.log(`  SQLite's integrity check: ${String(integrity)}`);
}

async function replicas(folder: string): Promise<void> {
  const url = process.env.VOXPROOF_TEST_POSTGRES;
  if (!url) return console.log('  not run: VOXPROOF_TEST_POSTGRES is not set');
  const workload = await Workload.create(folder);
  const [database, store, schema] = [new pg.Pool({ connectionString: url }), new URL(url), `bench_${randomInt(1e9)}`];
  store.searchParams.set('options', `-c search_path=${schema}`);
  await database.query(`CREATE SCHEMA ${schema}`);
  try {
    await (await workload.verifier(IDS, { store: store.href })).close();
    const args = ['--store', store.href, '--detector', workload.detector];
    const servers = await Promise.all(repeat(2, () => Server.start(folder, args)));
    const [draw, outcomes] = [workload.attempts(IDS), new Outcomes()];
    const race: Client = async () => {
      const { id, audio } = draw();
      return (await Promise.all(servers.map((server) => server.verify(id, audio)))).join(' and ');
    };
    await inLanes(1, forCalls(option('races')), () => outcomes.record(race));
    console.log(`  ${outcomes}; accepted twice: ${outcomes.of('accepted and accepted').length}`);
    await Promise.all(servers.map((server) => server.stop()));
  } finally {
    await database.query(`DROP SCHEMA ${schema} CASCADE`).finally(() => database.end());
  }
}

/** Attempts go one at a time to all the ids. The defences are off, or the few ids would have the longer histories. */
async function ids(folder: string): Promise<void> {
  const workload = await Workload.create(folder);
  const stores = [await serve(folder, workload, IDS, false), await serve(folder, workload, option('ids'), false)];
  const [few, many] = await costs(stores, 1);
  console.log(`  ${(many.wall / few.wall).toFixed(2)}× the time, and ${(many.cpu / few.cpu).toFixed(2)}× the CPU`);
  await Promise.all(stores.map(({ server }) => server.stop()));
}

await runSections({ efficiency, latency, overload, kills, replicas, ids }, positionals);
