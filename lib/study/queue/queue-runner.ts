import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, VoxproofError } from '../../runtime/error.js';
import { packageVersion } from '../../runtime/package.js';
import type { ShardRunner } from '../runner.js';
import type { Shard } from '../shards.js';
import { connectToQueue, QUEUE_NAME, type QueuedShard } from './connection.js';

const POLL_MS = 200;
const COMMAND_TIMEOUT_MS = 10_000;
const PATIENCE_MS = 120_000;
const KEEP_FAILED_SECONDS = 3600;

/** Says when the study cannot go on, and gives up if that lasts. */
class Patience {
  #stalled?: { cause: string; since: number };

  constructor(readonly onNotice?: (message: string) => void) {}

  note(cause: string | undefined): void {
    if (cause !== this.#stalled?.cause) {
      this.onNotice?.(cause ? `${cause} Waiting up to ${PATIENCE_MS / 1000} s.` : 'The study is running.');
      this.#stalled = cause ? { cause, since: Date.now() } : undefined;
    }
    if (this.#stalled && Date.now() - this.#stalled.since > PATIENCE_MS) {
      throw new VoxproofError('QUEUE_UNAVAILABLE', `${this.#stalled.cause} Run the study again to resume it.`);
    }
  }
}

/**
 * Hands shards to `voxproof worker` processes. Redis only delivers them: a shard counts as done when its output file
 * exists, so one that is lost is sent again and one that runs twice changes nothing.
 */
export async function queueRunner(url: string, onNotice?: (message: string) => void): Promise<ShardRunner> {
  const { bullmq, redis, address } = await connectToQueue(url, {
    enableOfflineQueue: false,
    commandTimeout: COMMAND_TIMEOUT_MS,
  });
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: { age: KEEP_FAILED_SECONDS } };
  const queue = new bullmq.Queue<QueuedShard>(QUEUE_NAME, { connection: redis, defaultJobOptions });
  // A lost connection shows in the next poll.
  queue.on('error', () => undefined);
  const sender = { run: randomUUID(), version: packageVersion() };
  const patience = new Patience(onNotice);

  // Redis lists the clients of all its databases, but a worker serves only its own.
  const hasWorker = async (): Promise<boolean> =>
    (await queue.getWorkers()).some(({ db }) => db === undefined || Number(db) === redis.options.db);

  const send = (planPath: string, shards: Shard[]): Promise<unknown> =>
    queue.addBulk(shards.map((shard) => ({ name: shard.task, data: { ...sender, planPath, shard } })));

  return {
    async run(workspace, shards, onFinished, signal) {
      let pending = shards;
      let isSent = false;
      while (pending.length > 0) {
        let failure: string | undefined;
        let stall: string | undefined;
        try {
          const isDrained = (await queue.getJobCountByTypes('waiting', 'active')) === 0;
          failure = (await queue.getFailed()).find((job) => job?.data.run === sender.run)?.failedReason;
          const unfinished = pending.filter(({ output }) => !workspace.has(output));
          for (let count = unfinished.length; count < pending.length; count++) onFinished();
          pending = unfinished;
          if (!failure && (!isSent || isDrained)) await send(workspace.planPath, pending);
          isSent = true;
          if (!(await hasWorker()))
            stall = `No worker is connected to ${address}. Start one with "voxproof worker --queue URL".`;
        } catch (error) {
          stall =
            redis.status === 'ready'
              ? `Redis at ${address} refused: ${messageOf(error)}.`
              : `Redis at ${address} does not answer.`;
        }
        if (failure) throw new VoxproofError('WORKER_FAILED', `A worker failed: ${failure}`);
        if (pending.length === 0) return;
        patience.note(stall);
        await sleep(POLL_MS, undefined, { signal });
      }
    },
    async close() {
      await queue.close();
      redis.disconnect();
    },
  };
}
