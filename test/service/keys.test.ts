import { describe, expect, it } from 'vitest';
import { encodeWav } from '../../lib/audio/index.js';
import { createServer } from '../../lib/service/index.js';
import { OPERATIONS } from '../../lib/service/operations.js';
import { say, takesOf, testVerifier, withAlice } from '../verifier/voices.js';
import { bearer, clientOf, KEYS, served, startUpload, VOCABULARY, wordsForm } from './client.js';

const GUARDED = [...Object.values(OPERATIONS), { method: 'GET', path: '/metrics' }];

describe('a key', () => {
  it('is needed on every data route', async () => {
    const { url } = await served(await withAlice());
    const wrong = ['', 'Bearer', KEYS.apiKey, `Basic ${KEYS.apiKey}`, `Bearer ${KEYS.apiKey.slice(0, -1)}`];
    for (const { method, path } of GUARDED) {
      for (const authorization of wrong) {
        const { status, headers } = await clientOf(url, '').call(method, `${path}?id=alice`, undefined, {
          authorization,
        });
        expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
      }
    }
    expect((await fetch(`${url}/v1/enrolment?id=alice`, { method: 'HEAD' })).status).toBe(401);
  });

  it('is checked before the body comes', async () => {
    const { url } = await served(await testVerifier());
    const { answer } = startUpload(`${url}/v1/verify?id=alice`, { ...bearer('wrong'), 'content-length': 1000 });
    expect((await answer).status).toBe(401);
  });

  it.each([{ apiKey: undefined }, { apiKey: 'short' }, { verifyKey: '' }, { verifyKey: KEYS.apiKey }])(
    'cannot be %o',
    async (keys) => {
      const starting = createServer({ verifier: await testVerifier(), ...KEYS, ...keys });
      await expect(starting).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
    },
  );
});

describe('the verify key', () => {
  it('opens only verify and challenge', async () => {
    const { limited } = await served(await withAlice());
    const opened = [];
    for (const { method, path } of GUARDED) {
      if ((await limited.call(method, `${path}?id=alice`)).code !== 'FORBIDDEN') opened.push(path);
    }
    expect(opened).toEqual(['/v1/challenge', '/v1/verify']);
  });

  it('sees no score, and one answer to a replay, an impostor, a lock and an unknown id', async () => {
    const verifier = await withAlice({ lockout: { attempts: 2 } });
    const { limited, metric } = await served(verifier);
    const message = expect.any(String);
    expect(await limited.verify('alice', say('alice', 0))).toEqual({ accepted: true, reason: null, message });
    const attempts = [say('alice', 0), say('bob', 0, 'something else'), say('alice', 1)];
    const unknown = await limited.verify('nobody', say('alice', 1));
    expect(unknown).toEqual({ accepted: false, reason: 'rejected', message });
    for (const audio of attempts) expect(await limited.verify('alice', audio)).toEqual(unknown);
    expect(await metric('voxproof_decisions_total{outcome="locked"}')).toBe(1);
  });

  it('cannot tell an unknown id by sending bad audio, nor by a quick answer', async () => {
    const { limited } = await served(await withAlice());
    const silence = encodeWav({ samples: new Float32Array(16000), sampleRate: 16000 });
    for (const [body, expected] of [
      [silence, 'unusable'],
      [silence.subarray(0, 500), 'DAMAGED_AUDIO'],
    ] as const) {
      const known = await limited.post('/v1/verify?id=alice', body);
      const start = performance.now();
      expect((await limited.post('/v1/verify?id=nobody', body)).body).toEqual(known.body);
      expect(performance.now() - start).toBeGreaterThan(90);
      expect(known.code ?? known.body.reason).toBe(expected);
    }
  });

  it.each(['through the service', 'before it started'])(
    'gets decoys like the challenges of words enrolled %s',
    async (when) => {
      const verifier = await testVerifier({ challenge: { words: 3, seconds: 100 } });
      const words = Object.fromEntries(VOCABULARY.map((word) => [word, takesOf('alice', word)]));
      if (when === 'before it started') await verifier.enrollWords('alice', words);
      const { full, limited } = await served(verifier);
      if (when === 'through the service') await full.post('/v1/enroll-words?id=alice', wordsForm());

      const observe = async (id: string) => {
        const ask = async () => (await limited.post(`/v1/challenge?id=${id}`)).body;
        const { token, words, expiresAt } = await ask();
        expect(token).toMatch(/^[\da-f]{32}$/);
        expect(words.filter((word) => VOCABULARY.includes(word))).toHaveLength(3);
        expect(Date.parse(expiresAt) - Date.now()).toBeGreaterThan(80_000);
        expect(await ask()).toEqual({ token, words, expiresAt });
        expect((await limited.verify(id, say('bob', 0), `&challenge=${token}`)).reason).toBe('rejected');
        expect((await ask()).token).not.toBe(token);
      };
      await Promise.all(['alice', 'nobody'].map(observe));
    },
  );
});
