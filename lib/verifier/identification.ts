import type { AudioInput } from '../audio/index.js';
import { chunked, unique } from '../runtime/collections.js';
import type { Context } from './context.js';
import type { Records } from './record/records.js';
import type { ListedVoiceprint } from './stores/store.js';
import { forEachInLanes, throwIfAborted } from './waiting.js';

export interface Candidate {
  id: string;
  score: number;
}

export interface IdentifyOptions {
  /** The ids to choose among. The default is all. */
  ids?: readonly string[];
  /** How many candidates to return. The default is 5. */
  limit?: number;
  signal?: AbortSignal;
}

const IDS_A_JOB = 32;

async function* voiceprintsOf(records: Records, ids: readonly string[]): AsyncGenerator<ListedVoiceprint[]> {
  for (const page of chunked(unique(ids), IDS_A_JOB)) {
    const found = await Promise.all(page.map((id) => records.outline(id)));
    yield found.flatMap((record, index) => (record ? { id: page[index], voiceprint: record.voiceprint() } : []));
  }
}

const byScore = (a: Candidate, b: Candidate): number => b.score - a.score || (a.id < b.id ? -1 : 1);

/**
 * Holds one page of voiceprints a thread, however many are enrolled. An abort starts no more jobs but waits for those
 * already sent, so that callers who give up cannot pile work on the threads.
 */
export async function rankCandidates(
  { records, run, setup, threads }: Context,
  audio: AudioInput,
  { ids, limit, signal }: IdentifyOptions & { limit: number },
): Promise<Candidate[]> {
  const features = await run('usableFeatures', { audio });
  let best: Candidate[] = [];
  await forEachInLanes(ids ? voiceprintsOf(records, ids) : records.voiceprints(), threads, async (voiceprints) => {
    throwIfAborted(signal);
    const scored = await run('scoreCandidates', { setup, features, voiceprints });
    best.push(...scored);
    if (best.length > 2 * limit) best = best.sort(byScore).slice(0, limit);
  });
  throwIfAborted(signal);
  return best.sort(byScore).slice(0, limit);
}
