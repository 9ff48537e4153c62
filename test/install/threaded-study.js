// For scripts/sanitize.sh: a small study that takes every family of kernels through three threads at once.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeSyntheticCorpus } from 'voxproof/corpus';
import { runStudy } from 'voxproof/study';

const folder = mkdtempSync(join(tmpdir(), 'voxproof-threads-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

const manifest = await writeSyntheticCorpus(join(folder, 'corpus'), {
  backgroundSpeakers: { m: 3, f: 3 },
  evaluationSpeakers: { m: 2, f: 2 },
  phrases: 1,
  freeTextPhrases: 1,
  conversionUtterances: 3,
  seconds: 1,
});
const { rows } = await runStudy({
  manifest,
  out: join(folder, 'study'),
  recipe: { extends: 'wu2016', name: 'threads', models: { gaussians: 16 }, trainShares: [1] },
  systems: ['td-hmm', 'default'],
  model: 'bundled',
  attacks: ['replay', 'vocoded-mlsa', 'jd-gmm', 'mlpg-gv', 'unit-selection'],
  defences: true,
  threads: 3,
});
console.log(`The study gave ${rows.length} rows`);
