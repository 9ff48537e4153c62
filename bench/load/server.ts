import { spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { openSync, closeSync } from 'node:fs';
import { Agent, request, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import type { Client } from './load.js';
import { STAMP_BYTES, type Attempt } from './workload.js';

const CLI = join(import.meta.dirname, '../../dist/cli/main.js');
const KEY = randomUUID();
const AUTHORISED = { authorization: `Bearer ${KEY}` };

const running = new Set<ChildProcess>();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/** `voxproof serve` in a process of its own, on a free port of 127.0.0.1, logging to a file. */
export class Server {
  // Drops an idle connection before the server does, so that no request meets one that is closing.
  readonly #agent = new Agent({ keepAlive: true, maxFreeSockets: Infinity, timeout: 60_000 });

  private constructor(
    private readonly child: ChildProcess,
    private readonly url: string,
  ) {}

  static async start(folder: string, args: string[]): Promise<Server> {
    const log = openSync(join(folder, 'server.log'), 'a');
    const env = { ...process.env, VOXPROOF_API_KEY: KEY };
    const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', ...args], {
      env,
      stdio: ['ignore', log, 'pipe'],
    });
    closeSync(log);
    running.add(child.on('exit', () => running.delete(child)));
    for await (const line of createInterface(child.stderr!)) {
      const url = /^Serving (\S+)/.exec(line)?.[1];
      if (url) return new Server(child, url);
      console.error(line);
    }
    throw new Error('The server did not start');
  }

  fetch(path: string, options: RequestInit = {}): Promise<Response> {
    return fetch(this.url + path, { ...options, headers: AUTHORISED });
  }

  async enrol(id: string, takes: Uint8Array[]): Promise<number> {
    const body = new FormData();
    for (const take of takes) body.append('take', new Blob([take as Uint8Array<ArrayBuffer>]));
    const response = await this.fetch(`v1/enroll?id=${id}`, { method: 'POST', body });
    await response.text();
    return response.status;
  }

  /** Uses node:http, as fetch would take several times the CPU, from the cores that the server needs. */
  async verify(id: string, audio: Uint8Array): Promise<string> {
    const headers = { ...AUTHORISED, 'content-type': 'audio/wav', 'content-length': audio.length };
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const sending = request(`${this.url}v1/verify?id=${id}`, { method: 'POST', agent: this.#agent, headers });
        sending.on('response', resolve).on('error', reject).write(audio.subarray(0, -STAMP_BYTES));
        sending.end(Buffer.from(audio.subarray(-STAMP_BYTES)));
      });
      const { reason } = JSON.parse(await text(response)) as { reason: string | null };
      return response.statusCode === 200 ? (reason ?? 'accepted') : `${response.statusCode}`;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code ?? String(error);
    }
  }

  client(draw: () => Attempt): Client {
    return async () => {
      const { id, audio, putBack } = draw();
      const outcome = await this.verify(id, audio);
      if (outcome === '503') putBack();
      return outcome;
    };
  }

  async metric(name: string): Promise<number> {
    const metrics = await (await this.fetch('metrics')).text();
    return Number(new RegExp(`^${name} (.+)$`, 'm').exec(metrics)![1]);
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.child.kill(signal);
    await once(this.child, 'exit');
    this.#agent.destroy();
  }
}
