import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'libsql';
import { describe, expect, it, onTestFinished } from 'vitest';
import { memoryStore, openStore, type Store } from '../../lib/index.js';
import { databaseStore } from '../../lib/verifier/stores/database.js';
import { runScript, startScript } from './child.js';
import { noPostgres, query, storePlaces } from './places.js';

const places = storePlaces();

const bytes = (text: string) => Buffer.from(text);
const textOf = (part?: Uint8Array) => part && Buffer.from(part).toString();
const put = (store: Store, id: string, state = '0') =>
  store.update(id, () => ({ state: bytes(state), voiceprint: bytes(id) }));
const increment = (store: Store, id: string) =>
  store.update(id, (state) => {
    const count = bytes(String(Number(textOf(state) ?? 0) + 1));
    return { state: count, voiceprint: count };
  });

async function textsOf(store: Store, id: string) {
  const parts = await store.get(id);
  return parts && Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, textOf(part)]));
}

async function opened(location: string) {
  const store = await openStore(location);
  onTestFinished(() => store.close());
  return store;
}

for (const kind of ['memory', 'sqlite', 'postgres'] as const) {
  describe.skipIf(kind === 'postgres' && noPostgres)(`any store: ${kind}`, () => {
    const fresh = async () => (kind === 'memory' ? memoryStore() : opened(await places[kind]()));

    it('writes only the parts that a change names, and deletes them all', async () => {
      const store = await fresh();
      expect(await store.get('a')).toBeUndefined();
      await put(store, 'a');
      await store.update('a', () => ({ state: bytes('1'), page: bytes('p') }));
      await store.update('a', () => undefined);
      expect(await textsOf(store, 'a')).toEqual({ state: '1', voiceprint: 'a', page: 'p' });

      await store.update('a', () => null);
      await store.update('a', () => null);
      expect(await store.get('a')).toBeUndefined();
      await put(store, 'a');
      expect(await textsOf(store, 'a')).toEqual({ state: '0', voiceprint: 'a' });
    });

    it('returns any bytes as they were, also from a view of a larger buffer', async () => {
      const store = await fresh();
      const part = new Uint8Array(randomBytes(300_000)).subarray(7, 200_000);
      await store.update('a', () => ({ state: part.subarray(0, 9), voiceprint: part }));
      await store.update('a', (state) => ({ state: state!.subarray(1) }));
      const { state, voiceprint } = (await store.get('a'))!;
      expect([Buffer.compare(state, part.subarray(1, 9)), Buffer.compare(voiceprint, part)]).toEqual([0, 0]);
    });

    it('keeps awkward ids apart, and lists each once', async () => {
      const store = await fresh();
      const ids = ['7', '007', '7.0', 'Al', 'al', 'al ', "'; DROP TABLE x; --", '__proto__', '%', 'علي', '😀', 'ｚ'];
      await Promise.all(ids.map((id) => put(store, id)));
      const listed = [];
      for (let page = await store.list('', 5); page.length > 0; page = await store.list(page.at(-1)!.id, 5)) {
        expect(page.length).toBeLessThanOrEqual(5);
        listed.push(...page.map(({ id, voiceprint }) => [id, textOf(voiceprint)]));
      }
      expect(listed.sort()).toEqual(ids.map((id) => [id, id]).sort());

      const [first, second, ...rest] = await store.list('', 1e6);
      await store.update(second.id, () => null);
      expect(await store.list('', 1e6)).toEqual([first, ...rest]);
    });

    it('loses none of many simultaneous updates', async () => {
      const store = await fresh();
      await Promise.all(Array.from({ length: 30 }, () => increment(store, 'a')));
      expect(await textsOf(store, 'a')).toEqual({ state: '30', voiceprint: '30' });
    });

    it('changes nothing when the change throws', async () => {
      const store = await fresh();
      await put(store, 'a');
      const failing = store.update('a', () => {
        throw new Error('no');
      });
      await expect(failing).rejects.toThrow('no');
      await increment(store, 'a');
      expect(await textsOf(store, 'a')).toMatchObject({ state: '1' });
    });
  });
}

for (const kind of ['sqlite', 'postgres'] as const) {
  describe.skipIf(kind === 'postgres' && noPostgres)(`a shared store: ${kind}`, () => {
    it('lets processes start at once on an empty database, lose no update, and exit without closing', async () => {
      const location = await places[kind]();
      const script = `
        const store = await voxproof.openStore(input);
        for (let i = 0; i < 40; i++) {
          await store.get('a');
          await store.update('a', (state) => ({ state: Uint8Array.of((state?.[0] ?? 0) + 1) }));
        }`;
      const runs = await Promise.all([1, 2, 3].map(() => runScript(script, location)));
      expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
      expect((await (await opened(location)).get('a'))!.state[0]).toBe(120);
    });

    it('does not act on a state that another replica has changed since it was read', async () => {
      const location = await places[kind]();
      const [first, second] = await Promise.all([opened(location), opened(location)]);
      await put(first, 'a');
      await first.get('a');
      await increment(second, 'a');
      await first.update('a', (state) => (textOf(state) === '1' ? { state: bytes('seen') } : undefined));
      expect(await textsOf(second, 'a')).toMatchObject({ state: 'seen' });
    });

    it('refuses a schema from a later release', async () => {
      const location = await places[kind]();
      await (await openStore(location)).close();
      const sql = 'INSERT INTO voxproof_migrations VALUES (99)';
      if (kind === 'postgres') await query(location, sql);
      else new Sqlite(location).exec(sql);
      await expect(openStore(location)).rejects.toMatchObject({
        code: 'STORE_FAILED',
        message: expect.stringMatching(/version 99.*upgrade/),
      });
    });
  });
}

describe('SQLite', () => {
  const filesOf = (path: string) => readdirSync(dirname(path)).map((name) => join(dirname(path), name));

  it('keeps every acknowledged write, whole, through kill -9', async () => {
    const path = await places.sqlite();
    const acknowledged: string[] = [];
    for (let round = 0; round < Number(process.env.VOXPROOF_KILLS ?? 3); round++) {
      const child = startScript(
        `const store = await voxproof.openStore(input.path);
         for (const lane of 'abcd') (async () => {
           for (let i = 0; ; i++) {
             const id = [input.round, lane, i].join('-');
             await store.update(id, () => ({ state: Buffer.from(id), voiceprint: Buffer.alloc(20000, id) }));
             console.log(id);
           }
         })();`,
        { path, round },
      );
      const target = acknowledged.length + 5 + 7 * (round % 10);
      for await (const id of createInterface(child.stdout)) if (acknowledged.push(id) === target) child.kill('SIGKILL');
    }
    const store = await opened(path);
    const stored = await store.list('', 1e6);
    expect(stored.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));
    for (const { id, voiceprint } of stored) {
      expect(Buffer.alloc(20000, id).equals(voiceprint)).toBe(true);
      expect(textOf((await store.get(id))!.state)).toBe(id);
    }
    expect(new Sqlite(path).prepare('PRAGMA integrity_check').raw().get()).toEqual(['ok']);
  });

  it('makes its files private, and leaves no trace of a deleted record in them', async () => {
    const path = await places.sqlite();
    const store = await opened(path);
    await store.update('a', () => ({ state: bytes('0'), voiceprint: Buffer.alloc(20000, 'biometric') }));
    expect(filesOf(path).map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
    await store.update('a', () => null);
    expect(filesOf(path).filter((file) => readFileSync(file).includes('biometric'))).toEqual([]);
  });

  it("waits for another writer's lock without blocking the event loop", async () => {
    const path = await places.sqlite();
    const store = await opened(path);
    const other = new Sqlite(path);
    other.exec('BEGIN IMMEDIATE');
    const writing = put(store, 'a');
    await sleep(50);
    other.exec('COMMIT');
    await writing;
    expect(await textsOf(store, 'a')).toMatchObject({ state: '0' });
  });

  it('refuses a file that is no database, and leaves it alone', async () => {
    const path = await places.sqlite();
    writeFileSync(path, 'notes\n'.repeat(100));
    await expect(openStore(path)).rejects.toThrow(`Cannot use the store ${path}: file is not a database`);
    expect(readFileSync(path, 'utf8')).toBe('notes\n'.repeat(100));
    await expect(openStore(dirname(path))).rejects.toMatchObject({ code: 'STORE_FAILED' });
  });

  it('refuses calls once closed', async () => {
    const store = await openStore(await places.sqlite());
    await store.close();
    await expect(store.get('a')).rejects.toThrow('it is closed');
  });
});

describe('PostgreSQL', () => {
  it.skipIf(noPostgres)('carries on after the server drops its connections', async () => {
    const url = await places.postgres();
    const store = await opened(url);
    await put(store, 'a');
    await query(
      url,
      `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
       WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()`,
    );
    expect(await textsOf(store, 'a')).toMatchObject({ state: '0' });
  });

  it('gives the cause when no address of its host answers', async () => {
    const refused = new AggregateError([new Error('IPv6 refused'), new Error('IPv4 refused')]);
    await expect(databaseStore('here', Promise.reject(refused))).rejects.toThrow('here: IPv6 refused; IPv4 refused');
  });

  it('keeps the password out of its errors', async () => {
    const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const address = `user:hunter2@127.0.0.1:${(server.address() as AddressInfo).port}/voices`;
    for (const [scheme, code] of [
      ['postgres', 'STORE_FAILED'],
      ['mysql', 'INVALID_ARGUMENT'],
      ['"postgres', 'INVALID_ARGUMENT'],
      ['jdbc:postgresql', 'INVALID_ARGUMENT'],
    ]) {
      const error = await openStore(`${scheme}://${address}`).catch((thrown) => thrown);
      expect(error.code).toBe(code);
      expect(error.message).not.toContain('hunter2');
    }
  });
});
