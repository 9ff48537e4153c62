import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeSyntheticCorpus } from '../../lib/corpus/index.js';
import type { ResultRow, StudyResults } from '../../lib/study/index.js';

/** 3 male and 2 female targets × 2 phrases × 6 test takes: 60 genuine trials, and (3·2 + 2·1) × 12 = 96 impostor ones. */
export const writeSmallCorpus = (folder: string) =>
  writeSyntheticCorpus(folder, {
    backgroundSpeakers: { m: 3, f: 3 },
    evaluationSpeakers: { m: 3, f: 2 },
    phrases: 2,
    freeTextPhrases: 1,
    conversionUtterances: 4,
    seconds: 1,
  });

export const smallRecipe = { name: 'small', models: { gaussians: 16 }, trainShares: [1], vocoder: 'mlsa' as const };

let edits = 0;

/** A copy of the manifest beside it, with its rows (not its header) changed. */
export function editManifest(manifest: string, edit: (rows: string[]) => string[], extraColumns = '') {
  const [header, ...rows] = readFileSync(manifest, 'utf8').trimEnd().split('\n');
  const path = join(dirname(manifest), `edited-${edits++}.csv`);
  writeFileSync(path, [header + extraColumns, ...edit(rows)].join('\n'));
  return path;
}

export function rowOf({ rows }: StudyResults, wanted: Partial<ResultRow>) {
  const identity = Object.entries({ gender: 'all', attack: 'none', defended: false, ...wanted });
  const found = rows.filter((row) => identity.every(([field, value]) => row[field as keyof ResultRow] === value));
  if (found.length !== 1) throw new Error(`${found.length} rows match ${JSON.stringify(wanted)}`);
  return found[0];
}
