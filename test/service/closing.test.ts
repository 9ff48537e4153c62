import { setImmediate, setTimeout } from 'node:timers/promises';
import { fastify } from 'fastify';
import { expect, it, onTestFinished, vi } from 'vitest';
import { voxproofService } from '../../lib/service/index.js';
import { testVerifier } from '../verifier/voices.js';
import { bearer, clientOf, KEYS, served, startUpload } from './client.js';

async function heldUpload(url: string) {
  const upload = startUpload(`${url}/v1/verify?id=alice`, bearer(KEYS.apiKey));
  const metrics = async () => (await clientOf(url, KEYS.apiKey).get('/metrics')).body;
  await expect.poll(metrics, { timeout: 20_000 }).toMatch(/body_bytes{key="full"} [1-9]/);
  return upload;
}

it("finishes an upload that outlasts Fastify's default time for a hook", async () => {
  const { server, url } = await served(await testVerifier());
  const { sending, answer } = await heldUpload(url);
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const closed = server.close();
  await setImmediate();
  vi.advanceTimersByTime(20_000);
  vi.useRealTimers();
  sending.end('late');
  await closed;
  expect((await answer).status).toBe(200);
});

it("finishes an upload that outlasts its host's time for a hook", async () => {
  const pluginTimeout = 2000;
  const app = fastify({ pluginTimeout }).register(voxproofService, { verifier: await testVerifier(), ...KEYS });
  const { sending, answer } = await heldUpload(await app.listen({ host: '127.0.0.1', port: 0 }));
  const closed = app.close();
  await setTimeout(1.1 * pluginTimeout);
  sending.end('late');
  await closed;
  expect((await answer).status).toBe(200);
});
