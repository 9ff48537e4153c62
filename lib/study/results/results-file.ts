import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, problemsError, VoxproofError } from '../../runtime/error.js';
import { readText, writeWhole } from '../../runtime/files.js';
import type { ByGroup } from './evaluate.js';
import { RESULTS_FORMAT_VERSION, resultsSchema, type StudyResults } from './schema.js';

export const RESULTS_FILE = 'results.json';

/** `place` is a study's folder, or its results.json. */
export function resultsPath(place: string): string {
  return existsSync(place) && statSync(place).isDirectory() ? join(place, RESULTS_FILE) : place;
}

/** Reads the results in a study's folder, or in the named file. */
export async function readResults(place: string): Promise<StudyResults> {
  const path = resultsPath(place);
  const text = await readText(path);
  let stored: { formatVersion?: unknown } | null;
  try {
    stored = JSON.parse(text) as typeof stored;
  } catch (cause) {
    throw new VoxproofError('INVALID_RESULTS', `${path} is not JSON: ${messageOf(cause)}`, { cause });
  }
  const version = stored?.formatVersion;
  if (typeof version !== 'number')
    throw new VoxproofError('INVALID_RESULTS', `${path} does not hold a voxproof study's results`);
  if (version > RESULTS_FORMAT_VERSION) {
    throw new VoxproofError('INVALID_RESULTS', `${path} has format version ${version}, which needs a newer voxproof`);
  }
  const parsed = resultsSchema.safeParse(stored);
  if (parsed.success) return parsed.data;
  throw problemsError(
    'INVALID_RESULTS',
    parsed.error.issues.map((issue) => `${path}: ${issue.path.join('.')}: ${issue.message}`),
  );
}

/** Checked on the way out too, so that no NaN is ever stored. */
export async function writeResults(folder: string, results: StudyResults): Promise<StudyResults> {
  const checked = resultsSchema.parse(results);
  // Lists of numbers stay on one line.
  const text = JSON.stringify(checked, null, 2).replace(/\[\n[-+.,e\d\s]+\]/g, (list) => list.replace(/\s/g, ''));
  await writeWhole(join(folder, RESULTS_FILE), `${text}\n`);
  return checked;
}

/** A system's thresholds in an earlier study. */
export function thresholdsOf(earlier: StudyResults, place: string, system: string): ByGroup<number> {
  const rows = earlier.rows.filter((row) => row.system === system);
  if (rows.length === 0) {
    throw new VoxproofError(
      'INVALID_RESULTS',
      `${place} has no threshold for ${system}: it ran ${earlier.settings.systems.join(', ')}`,
    );
  }
  return Object.fromEntries(rows.map(({ gender, threshold }) => [gender, threshold]));
}
