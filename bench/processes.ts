import { fork, spawn, type ChildProcess } from 'node:child_process';
import { once, type EventEmitter } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { InstructionSet } from 'voxproof/dsp';
import { SAMPLE_SECONDS, type Timing } from './timing.js';

/** Another process, which times the work that it knows by `name`. */
export interface Timer {
  time(name: string, input: unknown, budget: number): Promise<Timing>;
  close(): void;
}

function replies<Reply>(child: ChildProcess, source: EventEmitter, event: string): () => Promise<Reply> {
  const ended = new AbortController();
  child.once('exit', (status) => ended.abort(`${child.spawnargs.at(-1)} ended with status ${status}`));
  return async () => (await once(source, event, { signal: ended.signal }))[0];
}

export function startOurs(set: InstructionSet): Timer {
  const env = { ...process.env, VOXPROOF_ISA: set };
  const child = fork(join(import.meta.dirname, 'ours.ts'), { env, serialization: 'advanced' });
  const reply = replies<Timing>(child, child, 'message');
  return {
    time: (id, input, budget) => (child.send({ id, input, budget }), reply()),
    close: () => child.disconnect(),
  };
}

function encodeArrays(this: Record<string, unknown>, key: string): unknown {
  const value = this[key]; // As it was before a Buffer's own toJSON.
  if (!(value instanceof Float32Array || value instanceof Uint8Array)) return value;
  const base64 = Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64');
  return { base64, dtype: value instanceof Float32Array ? 'float32' : 'uint8' };
}

/** The outside peers, once peers/setup.sh has installed them. */
export function startOutsidePeers(): Timer {
  const script = join(import.meta.dirname, 'peers/python.sh');
  const child = spawn(script, [join(import.meta.dirname, 'peers/serve.py')], { stdio: ['pipe', 'pipe', 'inherit'] });
  const reply = replies<string>(child, createInterface(child.stdout), 'line');
  return {
    async time(name, input, budget) {
      child.stdin.write(`${JSON.stringify({ name, input, budget, sampleSeconds: SAMPLE_SECONDS }, encodeArrays)}\n`);
      const { seconds, answer } = JSON.parse(await reply()) as { seconds: number; answer: string };
      return { seconds, answer: new Float64Array(new Uint8Array(Buffer.from(answer, 'base64')).buffer) };
    },
    close: () => child.stdin.end(),
  };
}
