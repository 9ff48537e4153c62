import { join } from 'node:path';
import { writeWhole } from '../runtime/files.js';
import type { StudyResults } from '../study/results/schema.js';
import { markup } from './markup.js';
import { formatResults } from './text-table.js';

/** Writes report.html into `folder`. */
export async function writeReport(results: StudyResults, folder: string): Promise<void> {
  const lines = formatResults(results)
    .split('\n')
    .map((line) => markup`${line}\n`);
  const page = markup`<!doctype html><meta charset="utf-8"><title>Spoofing study</title><pre>${lines}</pre>`;
  await writeWhole(join(folder, 'report.html'), page.source);
}
