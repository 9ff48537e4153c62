import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { invalidArgument, problemsError, VoxproofError } from '../runtime/error.js';
import { readText, unreadable } from '../runtime/files.js';
import { listFiles } from './list-files.js';
import { findConflicts, type Problem } from './manifest-conflicts.js';
import { parseTable, type Column, type Table } from './manifest-csv.js';
import { parseListing, type Listing } from './manifest-fields.js';
import type { Manifest } from './manifest-row.js';
import { physicalPath } from './physical-path.js';
import { assignRoles, generalLayout, PROTOCOLS, type RoleProtocol } from './roles.js';
import { rsr2015Rows } from './rsr2015.js';

/** In the `generator` column of a synthetic corpus. */
export const GENERATOR = 'voxproof';

const MAX_MANIFEST_BYTES = 128 * 2 ** 20;

/** How to assign absent roles: by a paper's protocol or, for `training`, all as background. */
export type RoleRule = RoleProtocol | 'training';

/** The columns that every row must fill. An optional column that is blank throughout counts as absent. */
function requiredColumns({ columns, records }: Table, source: string, rule: RoleRule): Column[] {
  const used = (['gender', 'role'] as const).filter((column) => records.some(({ cells }) => cells[column]));
  // Sessions decide the roles that the manifest does not give.
  const needsSession = !used.includes('role') && rule !== 'training';
  const required: Column[] = ['path', 'speaker', 'phrase', ...used, ...(needsSession ? (['session'] as const) : [])];
  const absent = required.filter((column) => !columns.includes(column));
  if (absent.length > 0) {
    throw new VoxproofError('INVALID_MANIFEST', `${source}: the header has no column for ${absent.join(' or ')}`);
  }
  return required;
}

function withAssignedRoles(listings: Listing[], protocol: RoleProtocol, source: string): Manifest['rows'] {
  const rows = assignRoles(listings, protocol, generalLayout(listings), source);
  if (rows.some(({ role }) => role === 'test')) return rows;
  throw new VoxproofError(
    'INVALID_MANIFEST',
    `${source}: assigning roles leaves nothing to test. The first phrases in name order are the pass-phrases, and no ` +
      'evaluation speaker says one in a second session. Add sessions, or a role column',
  );
}

/** `source` is the manifest's path, from which its rows' paths start. */
export function parseManifest(text: string, source: string, rule: RoleRule): Manifest {
  const table = parseTable(text, source);
  if (table.records.length === 0) throw new VoxproofError('INVALID_MANIFEST', `${source} lists no recordings`);
  const required = requiredColumns(table, source, rule);
  const folder = physicalPath(dirname(source));

  const listings: (Listing & { line: number })[] = [];
  const faults: Problem[] = [];
  for (const { line, cells, fault } of table.records) {
    const parsed = fault ? [fault] : parseListing(cells, required, folder);
    if (Array.isArray(parsed)) faults.push({ line, cause: parsed.join('; ') });
    else listings.push(Object.assign(parsed, { line }));
  }
  const problems = faults.concat(findConflicts(listings)).sort((a, b) => a.line - b.line);
  if (problems.length > 0) {
    throw problemsError(
      'INVALID_MANIFEST',
      problems.map(({ line, cause }) => `${source}, line ${line}: ${cause}`),
    );
  }
  const rows =
    required.includes('role') || rule === 'training'
      ? listings.map((listing) => ({ role: 'background' as const, ...listing }))
      : withAssignedRoles(listings, rule, source);
  return { source, rows, synthetic: table.records.some(({ cells }) => cells.generator?.toLowerCase() === GENERATOR) };
}

/** Reads a CSV manifest or an RSR2015 folder. `roles` assigns the roles that are not given. The audio is not opened. */
export async function readManifest(path: string, roles: RoleRule = 'wu2016'): Promise<Manifest> {
  if (roles !== 'training' && !Object.hasOwn(PROTOCOLS, roles)) {
    throw invalidArgument('"wu2013", "wu2016" or "training"', 'roles', roles);
  }
  const status = await stat(path).catch((cause: unknown) => {
    throw unreadable(path, cause);
  });
  if (status.isDirectory()) {
    // Training keeps to the background speakers that leave both papers' evaluation speakers unheard.
    const protocol = roles === 'training' ? 'wu2013' : roles;
    return { source: path, rows: rsr2015Rows(path, await listFiles(path), protocol), synthetic: false };
  }
  if (status.size > MAX_MANIFEST_BYTES) {
    throw new VoxproofError(
      'LIMIT_EXCEEDED',
      `${path} is larger than a manifest's limit of ${MAX_MANIFEST_BYTES} bytes`,
    );
  }
  return parseManifest(await readText(path), path, roles);
}
