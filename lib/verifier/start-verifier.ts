import { sharedPool, ThreadPool } from '../runtime/pool.js';
import type { Context } from './context.js';
import type { KnownFile, Setup } from './jobs/setup.js';
import { checkedStore, resolveFiles, resolvePolicy, type VerifierOptions } from './options.js';
import { ciphersFor } from './record/cipher.js';
import { Records } from './record/records.js';
import { memoryStore } from './stores/memory.js';
import { openStore } from './stores/open-store.js';
import type { OpenedStore } from './stores/store.js';
import { Verifier } from './verifier.js';

export async function startVerifier(options: VerifierOptions): Promise<Verifier> {
  const policy = resolvePolicy(options);
  const { store = memoryStore(), storeKey, threads } = options;
  const files = resolveFiles(options);
  const cipherOf = ciphersFor(storeKey);
  const pool = threads === undefined ? sharedPool() : new ThreadPool(threads);
  const run: Context['run'] = pool.jobsOf('verifier/jobs/index.js');
  // One job for each thread, so that none has to read a file during an attempt.
  const load = async (job: 'loadModel' | 'loadDetector', path?: string): Promise<KnownFile> =>
    (await Promise.all(Array.from({ length: pool.threads }, () => run(job, path))))[0];

  let opened: OpenedStore | undefined;
  const release = async (): Promise<void> => {
    await Promise.all([opened?.close(), threads !== undefined && pool.close()]);
  };
  try {
    const { falseAcceptRate, defences } = policy;
    const setup: Setup = { models: [], keepsHistory: defences.replay, falseAcceptRate };
    for (const path of files.models) setup.models.push(await load('loadModel', path));
    if (defences.synthetic) setup.detector = await load('loadDetector', files.detector);
    const backing = typeof store === 'string' ? (opened = await openStore(store)) : checkedStore(store);
    const records = new Records(backing, cipherOf);
    await records.checkKey();
    return new Verifier({ policy, records, setup, run, threads: pool.threads }, release);
  } catch (error) {
    await release();
    throw error;
  }
}
