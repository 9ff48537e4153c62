import { invalidArgument, VoxproofError } from '../../runtime/error.js';
import type { OpenedStore } from './store.js';

const EXPECTED = "a SQLite file's path or a postgres:// URL";

/** Opens a SQLite file or a PostgreSQL database, and creates or updates its tables. */
export async function openStore(location: string): Promise<OpenedStore> {
  if (typeof location !== 'string' || ['', ':memory:'].includes(location.trim())) {
    throw invalidArgument(EXPECTED, 'store', location);
  }
  // One letter before the colon is a Windows drive.
  const scheme = /^\s*([a-z][a-z\d+.-]+):\/\//i.exec(location)?.[1].toLowerCase();
  if (scheme === undefined) return (await import('./sqlite.js')).sqliteStore(location);
  if (/^postgres(ql)?$/.test(scheme)) return (await import('./postgres.js')).postgresStore(location.trim());
  throw new VoxproofError('INVALID_ARGUMENT', `Expected ${EXPECTED} for store but received a ${scheme}:// URL`);
}
