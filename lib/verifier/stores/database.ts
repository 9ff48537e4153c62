import { LRUCache } from 'lru-cache';
import { messageOf, VoxproofError } from '../../runtime/error.js';
import type { OpenedStore, Parts } from './store.js';

/** What SQLite and PostgreSQL each provide. Every method is one atomic step, so no lock outlives a call. */
export interface Database extends Omit<OpenedStore, 'update'> {
  getState(id: string): Promise<Uint8Array | undefined>;
  /** Writes the parts, or deletes the record, only if its state is still `expected`. Says whether it was. */
  swap(id: string, expected: Uint8Array | undefined, parts: Parts | null): Promise<boolean>;
}

const REMEMBERED_STATES = 4096;

/** The steps that bring a schema from `version` up to date. A schema's version is the number of steps it has had. */
export function pendingMigrations(migrations: readonly string[], version: number): string[] {
  if (version <= migrations.length) return migrations.slice(version);
  throw new Error(`its schema has version ${version}, and this release knows ${migrations.length}: upgrade voxproof`);
}

/** A store that updates by compare-and-swap. Errors call it `name`. */
export async function databaseStore(name: string, opening: Promise<Database>): Promise<OpenedStore> {
  const fail = (cause: unknown): never => {
    // When every address of a host refuses, Node's error has no message of its own.
    const causes: unknown[] = cause instanceof AggregateError ? cause.errors : [cause];
    throw new VoxproofError('STORE_FAILED', `Cannot use the store ${name}: ${causes.map(messageOf).join('; ')}`, {
      cause,
    });
  };
  const database = await opening.catch(fail);
  // An update mostly follows a `get`, whose state is a good enough guess to save a round trip.
  const lastRead = new LRUCache<string, Uint8Array>({ max: REMEMBERED_STATES });

  return {
    async get(id) {
      const parts = await database.get(id).catch(fail);
      lastRead.set(id, parts && new Uint8Array(parts.state));
      return parts;
    },

    async update(id, change) {
      const guess = lastRead.get(id);
      lastRead.delete(id);
      const hopeful = guess && change(guess);
      if (hopeful !== undefined && (await database.swap(id, guess, hopeful).catch(fail))) return;

      for (;;) {
        const state = await database.getState(id).catch(fail);
        const changed = change(state);
        if (changed === undefined || (changed === null && !state)) return;
        if (await database.swap(id, state, changed).catch(fail)) return;
      }
    },

    list: (after, limit) => database.list(after, limit).catch(fail),
    close: () => database.close().catch(fail),
  };
}
