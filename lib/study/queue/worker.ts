import { existsSync } from 'node:fs';
import { messageOf } from '../../runtime/error.js';
import { packageVersion } from '../../runtime/package.js';
import { ThreadPool } from '../../runtime/pool.js';
import { studyJobs } from '../runner.js';
import { connectToQueue, QUEUE_NAME, type QueuedShard } from './connection.js';

// A killed worker's shards are given to another within about this long. Locks are renewed by the main thread, which is
// idle however long a shard takes.
const LOCK_MS = 10_000;
const MAX_REDELIVERIES = 10;

export interface WorkerOptions {
  /** A Redis URL. */
  queue: string;
  /** Default: all the cores that this process may use. */
  threads?: number;
  onNotice?: (message: string) => void;
}

/** Runs the shards of any study on the queue. `close` finishes those in hand first. */
export async function startWorker({ queue, threads, onNotice }: WorkerOptions): Promise<{ close(): Promise<void> }> {
  const pool = new ThreadPool(threads);
  const run = studyJobs(pool);
  const ownVersion = packageVersion();
  const { bullmq, redis, address } = await connectToQueue(queue, { maxRetriesPerRequest: null });

  const worker = new bullmq.Worker<QueuedShard>(
    QUEUE_NAME,
    async ({ data: { version, planPath, shard } }) => {
      if (version !== ownVersion) throw new Error(`it runs voxproof ${ownVersion}, but the study runs ${version}`);
      if (!existsSync(planPath))
        throw new Error(`it cannot see ${planPath}. Workers need the corpus and --out at the same paths.`);
      await run('doShard', { planPath, shard });
    },
    {
      connection: redis,
      concurrency: pool.threads,
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 4,
      maxStalledCount: MAX_REDELIVERIES,
    },
  );
  worker.on('error', (error) => onNotice?.(`Redis at ${address}: ${messageOf(error) || 'no connection'}`));
  worker.on('failed', (job, error) => onNotice?.(`A ${job?.name} shard failed: ${error.message}`));
  await worker.waitUntilReady();
  onNotice?.(`Waiting for shards from ${address}, on ${pool.threads} threads.`);

  return {
    async close() {
      // With Redis gone, no shard in hand could be reported as done.
      await worker.close(redis.status !== 'ready');
      redis.disconnect();
      await pool.close();
    },
  };
}
