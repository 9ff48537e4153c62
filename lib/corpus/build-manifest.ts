import { join, relative, sep } from 'node:path';
import { problemsError, quoted, VoxproofError } from '../runtime/error.js';
import { listFiles } from './list-files.js';
import { formatTable, type Cells } from './manifest-csv.js';
import { namePattern } from './name-pattern.js';
import { physicalPath } from './physical-path.js';
import { sortedNames } from './roles.js';

export interface BuiltManifest {
  csv: string;
  recordings: number;
  /** The files that do not match the pattern, as paths from the folder. */
  unmatched: string[];
}

/** The phrase of a corpus whose names give none. */
const ONLY_PHRASE = 'pass-phrase';

/** A manifest's reader trims each cell, takes a backslash for a slash, and reads only valid text with plain line ends. */
const UNLISTABLE = /^\s|\s$|[\\\r\ufffd]/;

function describeAmbiguity(file: string, readings: Cells[]): string {
  const [first, second] = readings.map((cells) =>
    Object.entries(cells)
      .map(([field, text]) => `${field} ${quoted(text)}`)
      .join(', '),
  );
  return `${file} can be read as ${first}, or as ${second}. Put a + on the field that holds the separator: {phrase+}`;
}

/**
 * Lists the files below `folder` whose paths match a pattern such as `{phrase}/{speaker}_{session}.wav`.
 * Paths start from `manifestFolder`, where the manifest will be saved, and are absolute if that is not known.
 */
export async function buildManifest(folder: string, pattern: string, manifestFolder?: string): Promise<BuiltManifest> {
  const readingsOf = namePattern(pattern);
  const files = sortedNames(await listFiles(folder));
  const root = physicalPath(folder);
  const prefix = manifestFolder === undefined ? root : relative(physicalPath(manifestFolder), root);

  const rows: Cells[] = [];
  const unmatched: string[] = [];
  const problems: string[] = [];
  const takes = new Map<string, number>();
  for (const file of files) {
    const readings = readingsOf(file);
    const path = join(prefix, file).replaceAll(sep, '/');
    if (readings.length === 0) unmatched.push(file);
    else if (readings.length > 1) problems.push(describeAmbiguity(file, readings));
    else if (UNLISTABLE.test(path)) problems.push(`${quoted(path)} cannot be written in a manifest. Rename it`);
    else {
      const { speaker, phrase = ONLY_PHRASE } = readings[0];
      const key = `${speaker}/${phrase}`;
      const take = (takes.get(key) ?? 0) + 1;
      takes.set(key, take);
      rows.push({ path, phrase, session: `${take}`, ...readings[0] });
    }
  }
  if (problems.length > 0) throw problemsError('INVALID_MANIFEST', problems);
  if (rows.length === 0) {
    const hint = files.length > 0 ? `Its files have paths such as ${files[files.length >> 1]}` : 'It has no files';
    throw new VoxproofError('INVALID_MANIFEST', `Nothing in ${folder} matches ${pattern}. ${hint}`);
  }
  return { csv: formatTable(rows), recordings: rows.length, unmatched };
}
