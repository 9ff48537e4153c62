import type { JobRunner, ThreadPool } from '../runtime/pool.js';
import type * as jobs from './jobs.js';
import type { Shard } from './shards.js';
import type { Workspace } from './workspace.js';

export type StudyJobs = JobRunner<typeof jobs>;

export function studyJobs(pool: ThreadPool): StudyJobs {
  return pool.jobsOf<typeof jobs>('study/jobs.js');
}

/** Gets shards done somewhere. */
export interface ShardRunner {
  /** Calls `onFinished` once for each shard. Rejects at the first failure, or when `signal` aborts. */
  run(workspace: Workspace, shards: Shard[], onFinished: () => void, signal?: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

/** Keeps one shard a thread in the pool, so that a failure stops the rest and other users of the pool get their turn. */
export function localRunner(pool: ThreadPool): ShardRunner {
  const run = studyJobs(pool);
  return {
    async run({ planPath }, shards, onFinished, signal) {
      let next = 0;
      const failures: unknown[] = [];
      const keepBusy = async (): Promise<void> => {
        while (next < shards.length && failures.length === 0) {
          signal?.throwIfAborted();
          await run('doShard', { planPath, shard: shards[next++] });
          onFinished();
        }
      };
      await Promise.all(
        Array.from({ length: pool.threads }, () => keepBusy().catch((error: unknown) => failures.push(error))),
      );
      if (failures.length > 0) throw failures[0];
    },
    close: () => Promise.resolve(),
  };
}
