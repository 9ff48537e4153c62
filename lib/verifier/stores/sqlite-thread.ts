import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../runtime/error.js';
import type { Database } from './database.js';
import { SqliteFile, type Swap } from './sqlite-file.js';

export interface Call {
  serial: number;
  method: keyof Database | 'open';
  args: unknown[];
}

export type Reply = { serial: number; result: unknown } | { serial: number; failure: string };

const MAX_CALLS_A_TURN = 256;

const port = parentPort!;
let file: SqliteFile;

/** `work` gives one result for each call. */
async function answer(calls: Call[], work: () => unknown[] | Promise<unknown[]>): Promise<void> {
  try {
    const results = await work();
    calls.forEach(({ serial }, index) => port.postMessage({ serial, result: results[index] }));
  } catch (error) {
    for (const { serial } of calls) port.postMessage({ serial, failure: messageOf(error) });
  }
}

async function perform({ method, args }: Call): Promise<unknown> {
  if (method === 'open') return void (file = await SqliteFile.open(workerData as string));
  return (file[method as keyof SqliteFile] as (...args: unknown[]) => unknown)(...args);
}

// Writes that arrived while the thread was busy share one commit.
port.on('message', (first: Call) => {
  const swaps: Call[] = [];
  let call: Call | undefined = first;
  for (let count = 1; call; count++) {
    const current = call;
    if (current.method === 'swap') swaps.push(current);
    else void answer([current], async () => [await perform(current)]);
    call = count < MAX_CALLS_A_TURN ? (receiveMessageOnPort(port)?.message as Call | undefined) : undefined;
  }
  if (swaps.length > 0) void answer(swaps, () => file.swapAll(swaps.map(({ args }) => args as Swap)));
});
