import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll } from 'vitest';
import { scratchFolders } from '../support/scratch.js';

const server = process.env.VOXPROOF_TEST_POSTGRES;

/** For `skipIf`: tests on PostgreSQL need its URL in VOXPROOF_TEST_POSTGRES. */
export const noPostgres = !server;

export async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

/** Call at the top of a test file. Returns makers of empty store locations, which are removed after its tests. */
export function storePlaces() {
  const folder = scratchFolders();
  const schemas: string[] = [];
  afterAll(async () => {
    if (schemas.length > 0) await query(server!, `DROP SCHEMA ${schemas.join()} CASCADE`);
  });
  return {
    sqlite: async () => join(folder(), 'voices.db'),
    async postgres() {
      const schema = `test_${randomUUID().replaceAll('-', '')}`;
      await query(server!, `CREATE SCHEMA ${schema}`);
      schemas.push(schema);
      const url = new URL(server!);
      url.searchParams.set('options', `-c search_path=${schema}`);
      url.searchParams.set('application_name', schema);
      return url.href;
    },
  };
}
