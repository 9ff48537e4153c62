import { join } from 'node:path';
import type { Command } from 'commander';
import { writeSyntheticCorpus } from '../../corpus/synthetic/write-corpus.js';
import { ThreadPool } from '../../runtime/pool.js';
import { overwriteOption, seedOption, threadsOption } from '../options.js';
import { runAndPublish } from '../run-study.js';

export function define(command: Command): void {
  command
    .description("run wu2016's study on a small synthetic corpus, with no data and no network")
    .option('--out <dir>', 'where the corpus, the report and the results go', 'voxproof-demo')
    .addOption(overwriteOption())
    .addOption(threadsOption())
    .addOption(seedOption())
    .action(async (options: { out: string; seed: number; threads?: number }) => {
      const pool = options.threads ? new ThreadPool(options.threads) : undefined;
      const manifest = await writeSyntheticCorpus(join(options.out, 'synthetic-corpus'), { pool });
      await pool?.close();
      const recipe = { extends: 'wu2016' as const, name: 'wu2016', trainShares: [0.25, 1] };
      await runAndPublish({ ...options, manifest, recipe });
    });
}
