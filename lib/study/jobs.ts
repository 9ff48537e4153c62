// What a study's worker threads do.
import { LRUCache } from 'lru-cache';
import { VoxproofError } from '../runtime/error.js';
import { writeKaldiLists } from './export/kaldi-lists.js';
import { digestRecording } from './recording-audio.js';
import type { Finding } from './results/evaluate.js';
import { summarise, type SummaryRequest } from './results/summarise.js';
import { runShard, type Shard } from './shards.js';
import { Workspace } from './workspace.js';

// A thread keeps the workspace that it is working in, and lets it go soon after the study ends.
const workspaces = new LRUCache<string, Workspace>({
  max: 1,
  ttl: 10_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
  fetchMethod: (planPath) => Workspace.open(planPath),
});

type InWorkspace<Request> = Request & { planPath: string };

export type ShardJob = InWorkspace<{ shard: Shard }>;

/** For each file, its digest or why it cannot be read. */
export function digestRecordings(paths: string[]): ({ digest: string } | { problem: string })[] {
  return paths.map((path) => {
    try {
      return { digest: digestRecording(path) };
    } catch (error) {
      if (error instanceof VoxproofError) return { problem: error.message };
      throw error;
    }
  });
}

export async function doShard({ planPath, shard }: ShardJob): Promise<void> {
  await runShard(await workspaces.forceFetch(planPath), shard);
}

export async function summariseCondition({ planPath, ...request }: InWorkspace<SummaryRequest>): Promise<Finding[]> {
  return summarise(await workspaces.forceFetch(planPath), request);
}

export async function exportLists({ planPath, folder }: InWorkspace<{ folder: string }>): Promise<void> {
  await writeKaldiLists(await workspaces.forceFetch(planPath), folder);
}
