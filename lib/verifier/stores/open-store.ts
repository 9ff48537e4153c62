import { invalidArgument, VoxproofError } from '../../runtime/error.js';
import type { OpenedStore } from './store.js';

const EXPECTED = "a SQLite file's path or a postgres:// URL";

/** Opens a SQLite file or a PostgreSQL database, and creates or updates its tables. */
export async function openStore(location: string): Promise<OpenedStore> {
  if (typeof location !== 'string' || ['', ':memory:'].includes(location.trim())) {
    throw invalidArgument(EXPECTED, 'store', location);
  }
  if (!location.includes('://')) return (await import('./sqlite.js')).sqliteStore(location);
  if (/^\s*postgres(ql)?:\/\//i.test(location)) return (await import('./postgres.js')).postgresStore(location.trim());
  // Taken for a path, a URL in quotes would give each replica a file of its own. What follows may hold a password.
  const start = location.slice(0, location.indexOf('://'));
  throw new VoxproofError(
    'INVALID_ARGUMENT',
    `Expected ${EXPECTED} for store but received a URL that starts ${start}://`,
  );
}
