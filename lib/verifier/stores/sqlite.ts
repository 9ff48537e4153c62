import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../runtime/package.js';
import { databaseStore, type Database } from './database.js';
import type { Call, Reply } from './sqlite-thread.js';
import type { OpenedStore } from './store.js';

/** The thread that owns the file. It keeps the process alive only while a call waits. */
class SqliteThread {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #serial = 0;
  #failure?: string;

  constructor(path: string) {
    this.#worker = new Worker(packagePath('dist/verifier/stores/sqlite-thread.js'), { workerData: path, execArgv: [] })
      .on('message', (reply: Reply) => this.#settle(reply))
      .on('error', (error) => (this.#failure = error.message))
      .on('exit', () => {
        const failure = (this.#failure ??= 'it is closed');
        for (const serial of this.#waiting.keys()) this.#settle({ serial, failure });
      });
  }

  async call<Result>(method: Call['method'], ...args: unknown[]): Promise<Result> {
    if (this.#failure) throw new Error(this.#failure);
    const serial = this.#serial++;
    this.#worker.postMessage({ serial, method, args } satisfies Call);
    if (this.#waiting.size === 0) this.#worker.ref();
    const reply = await new Promise<Reply>((settle) => this.#waiting.set(serial, settle));
    if ('failure' in reply) throw new Error(reply.failure);
    return reply.result as Result;
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }

  #settle(reply: Reply): void {
    this.#waiting.get(reply.serial)?.(reply);
    this.#waiting.delete(reply.serial);
    if (this.#waiting.size === 0) this.#worker.unref();
  }
}

async function connect(path: string): Promise<Database> {
  const thread = new SqliteThread(path);
  await thread.call('open').catch(async (error: unknown) => {
    await thread.stop();
    throw error;
  });
  return {
    get: (id) => thread.call('get', id),
    getState: (id) => thread.call('getState', id),
    swap: (id, expected, parts) => thread.call('swap', id, expected, parts),
    list: (after, limit) => thread.call('list', after, limit),
    close: () => thread.call<void>('close').finally(() => thread.stop()),
  };
}

export function sqliteStore(path: string): Promise<OpenedStore> {
  // libsql would take a relative name that looks like a URL for one.
  return databaseStore(path, connect(resolve(path)));
}
