import { request, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { encodeWav, type Waveform } from '../../lib/audio/index.js';
import type { Verifier } from '../../lib/index.js';
import { createServer, type ServiceOptions } from '../../lib/service/index.js';
import { takesOf } from '../verifier/voices.js';

export const KEYS = { apiKey: 'the-key-that-opens-all', verifyKey: 'the-key-that-only-verifies' };
export const VOCABULARY = ['red', 'grün', 'blue', 'black', 'white', '__proto__'];

export const bearer = (key: string) => ({ authorization: `Bearer ${key}` });

export function formOf(takes: Waveform[], field = 'take', form = new FormData()) {
  for (const take of takes) form.append(field, new Blob([encodeWav(take)]), 'take.wav');
  return form;
}

export const wordsForm = () =>
  VOCABULARY.reduce((form, word) => formOf(takesOf('alice', word), word, form), new FormData());

export function clientOf(url: string, key: string) {
  const call = async (method: string, path: string, body?: BodyInit, headers = {}) => {
    const response = await fetch(url + path, { method, body, headers: { ...bearer(key), ...headers } });
    const text = await response.text();
    const answer = response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : text;
    return { status: response.status, headers: response.headers, body: answer, code: answer.error?.code };
  };
  return {
    call,
    get: (path: string) => call('GET', path),
    post: (path: string, body?: BodyInit, headers = {}) => call('POST', path, body, headers),
    verify: async (id: string, audio: Waveform, more = '') =>
      (await call('POST', `/v1/verify?id=${encodeURIComponent(id)}${more}`, encodeWav(audio))).body,
  };
}

/** A request whose headers are sent, and whose body is the caller's to send or hold back. */
export function startUpload(url: string, headers: object) {
  const sending = request(url, { method: 'POST', headers: { connection: 'keep-alive', ...headers }, agent: false });
  sending.on('error', () => {}).flushHeaders();
  onTestFinished(() => void sending.destroy());
  const answer = new Promise<IncomingMessage>((resolve) => sending.on('response', resolve)).then(async (response) => ({
    status: response.statusCode,
    body: await json(response),
  }));
  return { sending, answer };
}

/** A server on a free port of 127.0.0.1, closed when the test ends. */
export async function served(verifier: Verifier, options: Partial<ServiceOptions> = {}) {
  const log: string[] = [];
  const logger = { stream: { write: (line: string) => void log.push(line) } };
  const server = await createServer({ verifier, ...KEYS, ...options, logger });
  const url = await server.listen({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  const full = clientOf(url, KEYS.apiKey);
  const metric = async (name: string) => {
    const lines: string[] = (await full.get('/metrics')).body.split('\n');
    return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length));
  };
  return { server, url, log, metric, full, limited: clientOf(url, KEYS.verifyKey) };
}
