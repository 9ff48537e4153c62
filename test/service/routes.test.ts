import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { encodeWav } from '../../lib/audio/index.js';
import { memoryStore } from '../../lib/index.js';
import { OPERATIONS } from '../../lib/service/operations.js';
import { scratchFolders } from '../support/scratch.js';
import { range, saved, say, takesOf, testVerifier, withAlice } from '../verifier/voices.js';
import { clientOf, formOf, KEYS, served, VOCABULARY, wordsForm } from './client.js';

const folder = scratchFolders();

describe('the routes', () => {
  it('enrol, verify, identify, inspect, unlock and delete', async () => {
    const { full } = await served(await testVerifier({ lockout: { attempts: 2 } }));
    const enrolled = await full.post('/v1/enroll?id=alice', formOf(takesOf('alice')));
    expect(enrolled).toMatchObject({ status: 201, body: { id: 'alice', words: null, failures: 0 } });
    expect(await full.post('/v1/enroll?id=alice', formOf(takesOf('bob')))).toMatchObject({ status: 409 });
    await full.post('/v1/enroll?id=bob', formOf(takesOf('carol')));
    expect((await full.post('/v1/enroll?id=bob&replace=true', formOf(takesOf('bob')))).status).toBe(201);

    const accepted = await full.verify('alice', say('alice', 0));
    expect(accepted).toMatchObject({ accepted: true, reason: null, score: expect.any(Number) });
    for (const reason of ['replay', 'replay', 'locked']) {
      expect(await full.verify('alice', say('alice', 0))).toMatchObject({ accepted: false, reason });
    }
    expect((await full.get('/v1/enrolment?id=alice')).body.lockedUntil).toMatch(/^\d{4}-.*Z$/);
    expect((await full.post('/v1/unlock?id=alice')).status).toBe(204);
    expect((await full.get('/v1/enrolment?id=alice')).body).toEqual(enrolled.body);

    const ranked = async (query: string) =>
      (await full.post(`/v1/identify${query}`, encodeWav(say('bob', 0)))).body.candidates.map(({ id }) => id);
    expect(await ranked('')).toEqual(['bob', 'alice']);
    expect(await ranked('?id=alice')).toEqual(['alice']);
    expect(await ranked('?id=alice&id=bob&limit=1')).toEqual(['bob']);

    expect((await full.call('DELETE', '/v1/enrolment?id=alice')).status).toBe(204);
    expect(await full.call('DELETE', '/v1/enrolment?id=alice')).toMatchObject({ status: 404, code: 'NOT_ENROLLED' });
    expect((await full.verify('alice', say('alice', 1))).reason).toBe('not-enrolled');
  });

  it('enrol words, and pass a challenge with its answer to the verifier', async () => {
    const { full } = await served(await testVerifier());
    expect((await full.post('/v1/enroll-words?id=alice', wordsForm())).body.words).toEqual(VOCABULARY);
    const { token, words } = (await full.post('/v1/challenge?id=alice')).body;
    const samples = Float32Array.from(words.flatMap((word) => [...say('alice', 0, word).samples]));
    const answer = { samples, sampleRate: 16000 };
    expect((await full.verify('alice', answer)).reason).toBe('invalid-challenge');
    expect((await full.verify('alice', answer, `&challenge=${token}`)).score).toEqual(expect.any(Number));
    expect((await full.verify('alice', answer, `&challenge=${token}`)).reason).toBe('invalid-challenge');
  });

  it("give the library's score, however the recording is sent", async () => {
    const verifier = await withAlice({ defences: false });
    const { full } = await served(verifier);
    const bytes = encodeWav(say('alice', 0));
    const { score } = await verifier.verify('alice', bytes);
    const types = [
      'audio/wav',
      'audio/webm;codecs=opus',
      'application/octet-stream',
      'application/x-www-form-urlencoded',
    ];
    for (const type of types) {
      expect((await full.post('/v1/verify?id=alice', bytes, { 'content-type': type })).body.score).toBe(score);
    }
    expect((await full.post('/v1/verify?id=alice', formOf([say('alice', 0)], 'audio'))).body.score).toBe(score);
  });

  it('keep any id as it was given', async () => {
    const verifier = await testVerifier();
    const { full } = await served(verifier);
    const examples = ['..', 'a/b', 'a%2Fb', '+44 20', 'a&id=b#c', 'علي', '語'.repeat(256)].map((id): [string] => [id]);
    const property = fc.asyncProperty(fc.string({ unit: 'grapheme', minLength: 1 }), async (id) => {
      const query = `?id=${encodeURIComponent(id)}`;
      expect((await full.post(`/v1/enroll${query}`, formOf(takesOf('alice')))).body.id).toBe(id);
      expect(await verifier.inspect(id)).toBeDefined();
      expect((await full.call('DELETE', `/v1/enrolment${query}`)).status).toBe(204);
    });
    await fc.assert(property, { examples, numRuns: 15 });
  });

  it.each([
    ['', /id: expected an id/],
    ['?id=', /1 to 256 characters/],
    [`?id=${'a'.repeat(257)}`, /1 to 256 characters/],
    ['?id=a%00b', /no control characters/],
    ['?id=%FF', /percent-encoded UTF-8/],
    ['?id=a&id=b', /once/],
    ['?id=a&path=/etc/hostname', /path/],
  ])('refuse the query %.30s', async (query, message) => {
    const { full } = await served(await testVerifier());
    const { status, body } = await full.post(`/v1/verify${query}`, 'audio');
    expect([status, body]).toEqual([
      400,
      { error: { code: 'INVALID_ARGUMENT', message: expect.stringMatching(message) } },
    ]);
  });

  it('never take a request as naming a file', async () => {
    const { full } = await served(await withAlice());
    const path = saved(folder(), 'genuine', say('alice', 0));
    const [asText, asFileName] = [new FormData(), new FormData()];
    asText.append('path', path);
    asFileName.append('audio', new Blob([path]), path);
    const codeOf = async (body, headers?) => (await full.post('/v1/verify?id=alice', body, headers)).code;
    expect(await codeOf(JSON.stringify({ path }), { 'content-type': 'application/json' })).toBe('UNSUPPORTED_AUDIO');
    expect(await codeOf(path)).toBe('UNSUPPORTED_AUDIO');
    expect(await codeOf(asText)).toBe('INVALID_ARGUMENT');
    expect(await codeOf(asFileName)).toBe('UNSUPPORTED_AUDIO');
  });

  it('give every error one shape', async () => {
    const { full } = await served(await withAlice());
    const silence = { samples: new Float32Array(16000), sampleRate: 16000 };
    const cases = [
      [404, 'NOT_FOUND', full.post('/v2/verify', '{', { 'content-type': 'application/json' })],
      [400, 'INVALID_ARGUMENT', full.get('/%zz')],
      [400, 'INVALID_ARGUMENT', full.get(`/v1/enrolment?id=${'a'.repeat(20_000)}`)],
      [400, 'INVALID_ARGUMENT', full.post('/v1/verify?id=alice')],
      [400, 'INVALID_ARGUMENT', full.post('/v1/verify?id=alice', formOf(takesOf('alice')))],
      [422, 'DAMAGED_AUDIO', full.post('/v1/verify?id=alice', encodeWav(silence).subarray(0, 500))],
      [422, 'UNUSABLE_SPEECH', full.post('/v1/enroll?id=bob', formOf([silence, silence]))],
      [404, 'NOT_ENROLLED', full.post('/v1/challenge?id=bob')],
    ] as const;
    for (const [status, code, answer] of cases) {
      const { status: given, body } = await answer;
      expect([given, body]).toEqual([status, { error: { code, message: expect.any(String) } }]);
    }
    const malformed = await full.post('/v1/verify?id=alice', 'audio', { 'content-type': 'wav' });
    expect(malformed.body.error).toEqual({ code: 'INVALID_ARGUMENT', message: expect.stringMatching('Content-Type') });
  });

  it("report a failed store as not ready, and keep the fault's text for the log", async () => {
    const cause = Object.assign(new Error('disk /srv is full'), { url: 'postgres://user:hunter2@db' });
    const { full, log } = await served(
      await testVerifier({ store: { ...memoryStore(), get: () => Promise.reject(cause) } }),
    );
    expect((await full.get('/health')).status).toBe(200);
    for (const path of ['/ready', '/v1/enrolment?id=alice']) {
      const { status, code, body } = await full.get(path);
      expect([status, code, body.error.message.includes('/srv')]).toEqual([503, 'STORE_FAILED', false]);
    }
    expect(log.join()).toContain('/srv');
    expect(log.join()).not.toContain('hunter2');
  });

  it('log one short line a request, and count under fixed labels', async () => {
    const { full, limited, log, metric } = await served(await withAlice());
    log.length = 0;
    await limited.verify('alice', say('alice', 0));
    await full.verify('alice', say('alice', 0), `&key=${KEYS.apiKey}`);
    for (const index of range(3)) await full.verify(`stranger-${index}`, say('alice', 0));
    expect(JSON.parse(log[0])).toMatchObject({ operation: 'verify', key: 'verify', id: 'alice', outcome: 'accepted' });
    expect(log.map((line) => line.length < 300 && !line.includes('the-key'))).toEqual(Array(5).fill(true));
    expect(await metric('voxproof_decisions_total{outcome="not-enrolled"}')).toBe(3);
    expect(await metric('voxproof_request_seconds_count{operation="verify",status="200"}')).toBe(4);
    expect((await full.get('/metrics')).body).not.toMatch(/alice|stranger/);
  });

  it('are all in the OpenAPI document, which needs no key', async () => {
    const { url, server } = await served(await testVerifier());
    const { paths } = (await clientOf(url, 'none').get('/openapi.json')).body;
    const listed = Object.keys(paths).flatMap((url) => Object.keys(paths[url]).map((method) => ({ url, method })));
    expect(listed.filter((route) => server.hasRoute(route))).toHaveLength(Object.keys(OPERATIONS).length + 3);
    expect(paths['/v1/identify'].post.parameters[0]).toMatchObject({ name: 'id', schema: { type: 'array' } });
    expect(paths['/v1/verify'].post.parameters.map(({ required }) => required)).toEqual([true, false]);
  });
});
