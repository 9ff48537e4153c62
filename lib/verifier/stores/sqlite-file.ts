import { closeSync, existsSync, mkdirSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'libsql';
import { bufferOf } from '../record/array-lists.js';
import { pendingMigrations } from './database.js';
import type { ListedVoiceprint, Parts } from './store.js';

const BUSY_TIMEOUT_MS = 10_000;
const RETRY_MS = 10;

// The user's application may share the file, so the version is in a table of ours and not in `user_version`.
const MIGRATIONS = [
  'CREATE TABLE voxproof_parts (id TEXT NOT NULL, name TEXT NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (id, name))',
];

export type Swap = [id: string, expected: Uint8Array | undefined, parts: Parts | null];

/** SQLite gives its side files the same permissions. An existing file is not opened: closing it would drop locks. */
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    closeSync(openSync(path, 'wx', 0o600));
  } catch (error) {
    if (!existsSync(path)) throw error;
    if (statSync(path).isDirectory()) throw new Error('it is a folder, not a file', { cause: error });
  }
}

/** When several processes make this switch at once, SQLite fails at once instead of waiting. */
async function useWriteAheadLog(database: Sqlite.Database): Promise<void> {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; await sleep(RETRY_MS)) {
    try {
      return void database.exec('PRAGMA journal_mode = WAL');
    } catch (error) {
      if ((error as { code?: string }).code !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
    }
  }
}

function inTransaction<Result>(database: Sqlite.Database, work: () => Result): Result {
  database.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    database.exec('COMMIT');
    return result;
  } finally {
    if (database.inTransaction) database.exec('ROLLBACK');
  }
}

function migrate(database: Sqlite.Database): void {
  database.exec('CREATE TABLE IF NOT EXISTS voxproof_migrations (version INTEGER PRIMARY KEY)');
  const latest = database.prepare('SELECT coalesce(max(version), 0) AS version FROM voxproof_migrations');
  let [{ version }] = latest.all() as { version: number }[];
  for (const step of pendingMigrations(MIGRATIONS, version)) {
    database.exec(`${step}; INSERT INTO voxproof_migrations VALUES (${++version})`);
  }
}

/** The store's SQL. It blocks, so it runs on a thread of its own. */
export class SqliteFile {
  readonly #database: Sqlite.Database;
  readonly #statements: Record<'get' | 'getState' | 'list' | 'put' | 'delete', Sqlite.Statement>;

  static async open(path: string): Promise<SqliteFile> {
    createPrivately(path);
    const database = new Sqlite(path);
    database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    await useWriteAheadLog(database);
    database.exec('PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON');
    inTransaction(database, () => migrate(database));
    return new SqliteFile(database);
  }

  private constructor(database: Sqlite.Database) {
    this.#database = database;
    const select = (sql: string): Sqlite.Statement => database.prepare(sql).raw();
    this.#statements = {
      get: select('SELECT name, bytes FROM voxproof_parts WHERE id = ?'),
      getState: select("SELECT bytes FROM voxproof_parts WHERE id = ? AND name = 'state'"),
      list: select("SELECT id, bytes FROM voxproof_parts WHERE id > ? AND name = 'voiceprint' ORDER BY id LIMIT ?"),
      put: database.prepare(
        'INSERT INTO voxproof_parts VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET bytes = excluded.bytes',
      ),
      delete: database.prepare('DELETE FROM voxproof_parts WHERE id = ?'),
    };
  }

  get(id: string): Parts | undefined {
    const rows = this.#statements.get.all([id]) as [string, Buffer][];
    return rows.length > 0 ? (Object.fromEntries(rows) as never) : undefined;
  }

  getState(id: string): Uint8Array | undefined {
    return (this.#statements.getState.get([id]) as [Buffer] | undefined)?.[0];
  }

  list(after: string, limit: number): ListedVoiceprint[] {
    const rows = this.#statements.list.all([after, limit]) as [string, Buffer][];
    return rows.map(([id, voiceprint]) => ({ id, voiceprint }));
  }

  /** One transaction for all. Each commit survives a crash; enrolments and deletions also wait for the disk. */
  swapAll(swaps: Swap[]): boolean[] {
    const deletes = swaps.some(([, , parts]) => !parts);
    const flushes = deletes || swaps.some(([, , parts]) => parts?.voiceprint);
    if (flushes) this.#database.exec('PRAGMA synchronous = FULL');
    const outcomes = inTransaction(this.#database, () => swaps.map((swap) => this.#swap(...swap)));
    // The log still holds copies of what was deleted.
    if (deletes) this.#emptyLog();
    if (flushes) this.#database.exec('PRAGMA synchronous = NORMAL');
    return outcomes;
  }

  close(): void {
    this.#emptyLog();
    this.#database.close();
  }

  /** Does not wait: a long reader, such as a backup, would hold up every verification. */
  #emptyLog(): void {
    this.#database.exec(
      `PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`,
    );
  }

  #swap(...[id, expected, parts]: Swap): boolean {
    const state = this.getState(id);
    if (state && expected ? Buffer.compare(state, expected) !== 0 : state !== expected) return false;
    if (!parts) this.#statements.delete.run([id]);
    for (const [name, bytes] of Object.entries(parts ?? {})) this.#statements.put.run([id, name, bufferOf(bytes)]);
    return true;
  }
}
