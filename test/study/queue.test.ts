import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import {
  runStudy,
  startWorker as startWorkerHere,
  type StudyOptions,
  type StudyProgress,
  type StudyResults,
} from '../../lib/study/index.js';
import { cliPath } from '../support/cli.js';
import { scratchFolders } from '../support/scratch.js';
import { smallRecipe, writeSmallCorpus } from './small-corpus.js';

const queue = process.env.VOXPROOF_TEST_REDIS;
const scratch = scratchFolders();
const workers: ChildProcess[] = [];

function startWorker(env = {}) {
  const worker = spawn(process.execPath, [cliPath, 'worker', '--queue', queue!, '--threads', '1'], {
    stdio: 'ignore',
    env: { ...process.env, ...env },
  });
  workers.push(worker);
  return worker;
}

afterEach(async () => {
  const running = workers.splice(0).filter((worker) => worker.kill('SIGTERM'));
  expect(await Promise.all(running.map(async (worker) => (await once(worker, 'exit'))[0]))).toEqual(
    running.map(() => 0),
  );
});

it('says so when Redis is not there, without showing the password', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  const failure = await runStudy({
    manifest: 'unread.csv',
    out: scratch(),
    queue: `redis://:secret@127.0.0.1:${port}`,
  }).catch((error) => error);
  expect(failure).toMatchObject({
    code: 'QUEUE_UNAVAILABLE',
    message: expect.stringContaining(`redis://127.0.0.1:${port}`),
  });
  expect(failure.message).not.toContain('secret');
});

describe.skipIf(!queue)('a distributed study', () => {
  let manifest: string;
  let local: StudyResults;
  const study = (options: Partial<StudyOptions>) =>
    runStudy({ manifest, out: scratch(), recipe: smallRecipe, queue, ...options });

  beforeAll(async () => {
    manifest = await writeSmallCorpus(scratch());
    local = await study({ queue: undefined });
  });

  it('says that it has no worker, and equals a local run once it has two', async () => {
    const notices: string[] = [];
    const running = study({ onNotice: (notice) => notices.push(notice) });
    await vi.waitUntil(() => notices.length > 0, { timeout: 60_000 });
    expect(notices[0]).toContain('No worker is connected');
    startWorker();
    startWorker();
    expect(await running).toEqual(local);
  });

  it('does not wait in silence for a worker on another database', async () => {
    const elsewhere = Object.assign(new URL(queue!), { pathname: '/7' }).href;
    const worker = await startWorkerHere({ queue: queue!, threads: 1 });
    const stop = new AbortController();
    await study({ queue: elsewhere, signal: stop.signal, onNotice: (notice) => stop.abort(notice) }).catch(() => 0);
    await worker.close();
    expect(stop.signal.reason).toMatch(/No worker is connected to .*\/7\./);
  });

  it('counts nothing twice when a restarted coordinator sends the same shards again', async () => {
    const out = scratch();
    const stop = new AbortController();
    await expect(study({ out, signal: stop.signal, onNotice: () => stop.abort() })).rejects.toMatchObject({
      code: 'ABORTED',
    });
    const progress: StudyProgress[] = [];
    const running = study({
      out,
      onNotice: () => workers.length === 0 && startWorker(),
      onProgress: (step) => progress.push(step),
    });
    expect(await running).toEqual(local);
    expect(progress.filter(({ done, total }) => done > total)).toEqual([]);
  });

  it('loses nothing when a worker is killed in the middle of a shard', async () => {
    const folder = scratch();
    const [plugin, stuck] = [join(folder, 'stalling.mjs'), join(folder, 'stuck')];
    writeFileSync(
      plugin,
      `import { writeFileSync } from 'node:fs';
      export default { name: 'stalling', threshold: 0, inspect: () => 0, async score() {
        if (process.env.STUCK) await new Promise((resolve) => { writeFileSync(process.env.STUCK, ''); setTimeout(resolve, 1e6); });
        return 1;
      } };`,
    );
    const doomed = startWorker({ STUCK: stuck });
    const running = study({ countermeasures: [plugin] });
    await vi.waitUntil(() => existsSync(stuck), { timeout: 120_000 });
    doomed.kill('SIGKILL');
    await once(doomed, 'exit');
    startWorker();
    expect((await running).rows.filter(({ defended }) => !defended)).toEqual(local.rows);
  });

  it("passes on a shard's failure", async () => {
    const plugin = join(scratch(), 'failing.mjs');
    writeFileSync(plugin, 'export default { name: "x", enrol() { throw new Error("no licence"); }, score() {} }');
    startWorker();
    await expect(study({ systems: [plugin] })).rejects.toThrow(/A worker failed: .*no licence/);
  });
});
