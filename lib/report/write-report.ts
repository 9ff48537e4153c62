import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText, remove, writeWhole } from '../runtime/files.js';
import type { StudyResults } from '../study/results/schema.js';
import { loadExamples } from './examples.js';
import { filesNamedIn } from './page/exhibits.js';
import { renderPage } from './page/page.js';

/**
 * Writes report.html, figures/*.svg and tables/*.{csv,tex} into `folder`, from which the example audio is also read.
 * Of the files already there, it removes only those that the earlier report.html names and the new one does not.
 */
export async function writeReport(results: StudyResults, folder: string): Promise<void> {
  const { html, files } = await renderPage(results, await loadExamples(results, folder));
  const pagePath = join(folder, 'report.html');
  const earlier = existsSync(pagePath) ? filesNamedIn(await readText(pagePath)) : [];
  await Promise.all(earlier.filter((path) => !files.has(path)).map((path) => remove(join(folder, path))));
  // The page goes first, so that a run cut short leaves no file that the next run does not know about.
  await writeWhole(pagePath, html);
  await Promise.all([...files].map(([path, content]) => writeWhole(join(folder, path), content)));
}
