import { fastify } from 'fastify';
import { expect, it, onTestFinished } from 'vitest';
import { encodeWav } from '../../lib/audio/index.js';
import { voxproofService } from '../../lib/service/index.js';
import { say, withAlice } from '../verifier/voices.js';
import { bearer, clientOf, KEYS } from './client.js';

async function host() {
  const verifier = await withAlice();
  const app = fastify({ bodyLimit: 100 });
  onTestFinished(() => app.close());
  app.addContentTypeParser('audio/wav', (_request, _body, done) => done(null, { path: 'the host parsed this' }));
  app.setErrorHandler((_error, _request, reply) => reply.code(418).send('the host failed'));
  app.post('/echo', (request) => request.body);
  for (const prefix of ['/voice', '/again']) app.register(voxproofService, { prefix, verifier, ...KEYS });
  return { app, verifier };
}

it("keeps its keys, parsers and errors apart from its host's", async () => {
  const { app, verifier } = await host();
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  const [stranger, full] = [clientOf(url, 'none'), clientOf(`${url}/voice`, KEYS.apiKey)];
  expect((await stranger.get('/voice/v1/enrolment?id=alice')).code).toBe('UNAUTHORIZED');
  expect((await stranger.get('/again/metrics')).code).toBe('UNAUTHORIZED');
  const decision = await full.post('/v1/verify?id=alice', encodeWav(say('alice', 0)), { 'content-type': 'audio/wav' });
  expect(decision.body.accepted).toBe(true);

  const asJson = { 'content-type': 'application/json' };
  expect((await stranger.post('/echo', '{"a":1}', asJson)).body).toEqual({ a: 1 });
  expect((await stranger.post('/echo', '{', asJson)).status).toBe(418);
  expect((await fetch(`${url}/voice`)).url).toBe(`${url}/voice/`);
  await app.close();
  expect(await verifier.inspect('alice')).toBeDefined();
});

it("works with inject, for its host's tests", async () => {
  const { app } = await host();
  const request = { url: '/voice/v1/verify?id=alice', headers: bearer(KEYS.apiKey), body: encodeWav(say('alice', 0)) };
  expect((await app.inject({ method: 'POST', ...request })).json().accepted).toBe(true);
});
