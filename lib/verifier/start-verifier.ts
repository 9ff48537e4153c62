import { sharedPool, ThreadPool } from '../runtime/pool.js';
import type { Context } from './context.js';
import { checkedStore, resolveModels, resolvePolicy, type VerifierOptions } from './options.js';
import { ciphersFor } from './record/cipher.js';
import { Records } from './record/records.js';
import { memoryStore } from './stores/memory.js';
import { openStore } from './stores/open-store.js';
import type { OpenedStore } from './stores/store.js';
import { Verifier } from './verifier.js';

export async function startVerifier(options: VerifierOptions): Promise<Verifier> {
  const policy = resolvePolicy(options);
  const { model, store = memoryStore(), storeKey, threads } = options;
  const paths = model === undefined ? [undefined] : resolveModels(model);
  const cipherOf = ciphersFor(storeKey);
  const pool = threads === undefined ? sharedPool() : new ThreadPool(threads);
  const run: Context['run'] = pool.jobsOf('verifier/jobs/index.js');

  let opened: OpenedStore | undefined;
  const release = async (): Promise<void> => {
    await Promise.all([opened?.close(), threads !== undefined && pool.close()]);
  };
  try {
    const models = [];
    for (const path of paths) {
      // One job for each thread, so that none has to load the model during an attempt.
      const [file] = await Promise.all(Array.from({ length: pool.threads }, () => run('loadModel', path)));
      models.push(file);
    }
    const backing = typeof store === 'string' ? (opened = await openStore(store)) : checkedStore(store);
    const records = new Records(backing, cipherOf);
    await records.checkKey();
    const setup = { models, falseAcceptRate: policy.falseAcceptRate, defences: policy.defences };
    return new Verifier({ policy, records, setup, run, threads: pool.threads }, release);
  } catch (error) {
    await release();
    throw error;
  }
}
