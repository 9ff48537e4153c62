import type { Pool } from 'pg';
import { importOptional } from '../../runtime/optional-peer.js';
import { databaseStore, pendingMigrations, type Database } from './database.js';
import type { ListedVoiceprint, OpenedStore, Parts } from './store.js';

const TIMEOUT_MS = 10_000;
// Any number that no other user of the database locks: "voxp" in ASCII.
const MIGRATION_LOCK = 0x766f7870;

const MIGRATIONS = [
  `CREATE TABLE voxproof_records (id text COLLATE "C" PRIMARY KEY, state bytea NOT NULL);
   CREATE TABLE voxproof_parts (
     id text COLLATE "C" REFERENCES voxproof_records ON DELETE CASCADE,
     name text,
     bytes bytea NOT NULL,
     PRIMARY KEY (id, name));
   ALTER TABLE voxproof_parts ALTER bytes SET STORAGE EXTERNAL`,
];

/** One statement that writes the other parts only if `writeState` wrote a row. */
const withParts = (writeState: string): string => `
  WITH won AS (${writeState} RETURNING id),
  written AS (
    INSERT INTO voxproof_parts SELECT id, name, bytes FROM won, unnest($3::text[], $4::bytea[]) AS part (name, bytes)
    ON CONFLICT (id, name) DO UPDATE SET bytes = excluded.bytes)
  SELECT FROM won`;

const STATEMENTS = {
  get: `SELECT 'state' AS name, state AS bytes FROM voxproof_records WHERE id = $1
        UNION ALL SELECT name, bytes FROM voxproof_parts WHERE id = $1`,
  getState: 'SELECT state FROM voxproof_records WHERE id = $1',
  list: `SELECT id, bytes AS voiceprint FROM voxproof_parts WHERE id > $1 AND name = 'voiceprint' ORDER BY id LIMIT $2`,
  create: withParts('INSERT INTO voxproof_records VALUES ($1, $2) ON CONFLICT DO NOTHING'),
  change: withParts('UPDATE voxproof_records SET state = $2 WHERE id = $1 AND state = $5'),
  delete: 'DELETE FROM voxproof_records WHERE id = $1 AND state = $2 RETURNING id',
};

async function migrate(pool: Pool): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    // Asking first lets a role that may not create tables use a schema that is up to date.
    const { rowCount } = await client.query("SELECT WHERE to_regclass('voxproof_migrations') IS NOT NULL");
    if (rowCount === 0) await client.query('CREATE TABLE voxproof_migrations (version integer PRIMARY KEY)');
    const { rows } = await client.query<{ version: number }>(
      'SELECT coalesce(max(version), 0) AS version FROM voxproof_migrations',
    );
    let [{ version }] = rows;
    for (const step of pendingMigrations(MIGRATIONS, version)) {
      await client.query(`${step}; INSERT INTO voxproof_migrations VALUES (${++version})`);
    }
    await client.query('COMMIT');
  } finally {
    // Ending the connection rolls back a migration that failed.
    client.release(true);
  }
}

async function connect(pool: Pool): Promise<Database> {
  // The pool replaces a dropped connection, and a query on it fails by itself. Unheard, these would end the process.
  const ignore = (): void => {};
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  await migrate(pool);
  const run = async <Row extends object>(name: keyof typeof STATEMENTS, ...values: unknown[]): Promise<Row[]> =>
    (await pool.query<Row>({ name: `voxproof_${name}`, text: STATEMENTS[name], values })).rows;

  return {
    async get(id) {
      const rows = await run<{ name: string; bytes: Buffer }>('get', id);
      return rows.length > 0 ? (Object.fromEntries(rows.map(({ name, bytes }) => [name, bytes])) as never) : undefined;
    },
    getState: async (id) => (await run<Parts>('getState', id)).at(0)?.state,
    async swap(id, expected, parts) {
      if (!parts) return (await run('delete', id, expected)).length > 0;
      const { state, ...others } = parts;
      const values = [id, state, Object.keys(others), Object.values(others)];
      return (await (expected ? run('change', ...values, expected) : run('create', ...values))).length > 0;
    },
    list: (after, limit) => run<ListedVoiceprint>('list', after, limit),
    close: () => pool.end(),
  };
}

export async function postgresStore(url: string): Promise<OpenedStore> {
  const { default: pg } = await importOptional('A PostgreSQL store', 'pg', import('pg'));
  const pool = new pg.Pool({
    connectionString: url,
    allowExitOnIdle: true,
    connectionTimeoutMillis: TIMEOUT_MS,
    query_timeout: TIMEOUT_MS,
  });
  // The URL may hold a password, so errors never show it.
  return databaseStore('in PostgreSQL', connect(pool));
}
