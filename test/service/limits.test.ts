import { once } from 'node:events';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { encodeWav } from '../../lib/audio/index.js';
import { LIMITS, memoryStore } from '../../lib/index.js';
import { recordingsIn } from '../../lib/service/recordings.js';
import { range, say, testVerifier, withAlice } from '../verifier/voices.js';
import { bearer, KEYS, served, startUpload } from './client.js';

const authorised = bearer(KEYS.apiKey);
const HELD = 'voxproof_body_bytes{key="full"}';
const PENDING = 'voxproof_pending_requests{key="full"}';
const PATIENTLY = { timeout: 20_000 };

/** A verifier whose reads wait until `open` is called. */
async function stalled() {
  let open!: () => void;
  const gate = new Promise<void>((resolve) => (open = resolve));
  const store = memoryStore();
  const get = (id: string) => gate.then(() => store.get(id));
  return { open, verifier: await testVerifier({ store: { ...store, get } }) };
}

describe('a body', () => {
  it('is refused by its declared size, its real size or the length of its audio', async () => {
    const { url, full, metric } = await served(await withAlice());
    const tooMany = LIMITS.audio.maxBytes + 1;
    const declared = startUpload(`${url}/v1/verify?id=alice`, { ...authorised, 'content-length': tooMany });
    const chunked = startUpload(`${url}/v1/verify?id=alice`, authorised);
    chunked.sending.write(new Uint8Array(tooMany));
    const long = full.post(
      '/v1/verify?id=alice',
      encodeWav({ samples: new Float32Array(61 * 8000), sampleRate: 8000 }),
    );
    for (const answer of [declared.answer, chunked.answer, long]) {
      expect(await answer).toMatchObject({ status: 413, body: { error: { code: 'LIMIT_EXCEEDED' } } });
    }
    expect(await metric(HELD)).toBe(0);
  });

  it('may come in chunks, with no declared size', async () => {
    const verifier = await withAlice({ defences: false, lockout: false });
    const samples = Float32Array.from(range(6).flatMap((take) => [...say('alice', take).samples]));
    const bytes = encodeWav({ samples, sampleRate: 16000 });
    const { sending, answer } = startUpload(`${(await served(verifier)).url}/v1/verify?id=alice`, authorised);
    for (let start = 0; start < bytes.length; start += 999) sending.write(bytes.subarray(start, start + 999));
    sending.end();
    expect((await answer).body).toMatchObject(await verifier.verify('alice', bytes));
  });

  it('that never ends gets a 408, and then loses its connection', async () => {
    const { url, metric } = await served(await testVerifier(), { uploadSeconds: 0.05 });
    const { sending, answer } = startUpload(`${url}/v1/verify?id=alice`, { ...authorised, 'content-length': 1000 });
    const [socket] = await once(sending, 'socket');
    expect(await answer).toMatchObject({ status: 408, body: { error: { code: 'REQUEST_TIMEOUT' } } });
    expect(await metric(HELD)).toBe(0);
    await expect.poll(() => socket.destroyed, PATIENTLY).toBe(true);
  });
});

describe('a form', () => {
  const type = 'multipart/form-data; boundary=b';
  const part = (content: string) =>
    `--b\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n${content}\r\n`;

  it('gives back its files, up to the most that an enrolment has', async () => {
    const contents = range(200).map((index) => `${index}`.repeat(index ** 2 % 5000));
    const recordings = await recordingsIn(Buffer.from(`${contents.map(part).join('')}--b--\r\n`), type);
    expect(recordings.map(({ bytes }) => bytes.toString())).toEqual(contents);
    await expect(recordingsIn(Buffer.from(part('x').repeat(100_000)), type)).rejects.toThrow('over 200 parts');
  });

  it('is refused if it is cut short or has no boundary', async () => {
    await expect(recordingsIn(Buffer.from(part('x')), type)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
    await expect(recordingsIn(Buffer.from(part('x')), 'multipart/form-data')).rejects.toThrow('Boundary');
  });

  it('is read or refused, however it is jumbled', async () => {
    const pieces = fc.constantFrom(part('x'), part(''), '--b', '--b--', '\r\n', 'x', 'Content-Disposition: form-data');
    const property = fc.asyncProperty(fc.array(pieces), async (jumble) => {
      const outcome = await recordingsIn(Buffer.from(jumble.join('')), type).catch(({ code }) => code);
      expect(Array.isArray(outcome) || outcome === 'INVALID_ARGUMENT').toBe(true);
    });
    await fc.assert(property, { numRuns: 1000 });
  });
});

describe('a client that hangs up', () => {
  it('stops its identification', async () => {
    const voiceprint = await (await withAlice()).exportVoiceprint('alice');
    let pages = 0;
    const endless = { ...memoryStore(), list: async () => [{ id: `id${pages++}`, voiceprint }] };
    const { url, metric, log } = await served(await testVerifier({ store: endless }), { verifyKey: undefined });
    const { sending } = startUpload(`${url}/v1/identify`, authorised);
    sending.end(encodeWav(say('alice', 1)));
    await expect.poll(() => pages, PATIENTLY).toBeGreaterThan(5);
    sending.destroy();
    await expect.poll(() => metric(PENDING), PATIENTLY).toBe(0);
    const identifying = log.map((line) => JSON.parse(line)).filter(({ operation }) => operation === 'identify');
    expect(identifying).toMatchObject([{ status: 499, outcome: 'ABORTED' }]);
    expect(log.join('')).not.toContain('fault');
  });
});

describe('overload', () => {
  it('gets a 503 at once, even after those who wait hang up, and spares the other key', async () => {
    const { open, verifier } = await stalled();
    const { url, full, limited, metric } = await served(verifier, { maxPending: 2 });
    const waiting = range(2).map((id) => startUpload(`${url}/v1/verify?id=${id}`, authorised).sending.end('audio'));
    await expect.poll(() => metric(PENDING), PATIENTLY).toBe(2);
    for (const sending of waiting) sending.destroy();

    const { status, code, headers } = await full.post('/v1/verify?id=alice', encodeWav(say('alice', 0)));
    expect([status, code, headers.get('retry-after')]).toEqual([503, 'OVERLOADED', '1']);
    expect((await limited.post('/v1/challenge?id=alice')).status).toBe(200);
    open();
    await expect.poll(() => metric(PENDING), PATIENTLY).toBe(0);
    expect((await full.verify('alice', say('alice', 0))).reason).toBe('not-enrolled');
  });

  it('by slow uploads takes no place from others until memory runs out', async () => {
    const { url, full, metric } = await served(await testVerifier(), { maxPending: 1 });
    const slow = () => startUpload(`${url}/v1/verify?id=alice`, { ...authorised, 'content-length': 2 ** 20 }).sending;
    const uploads = range(511).map(slow);
    await expect.poll(() => metric(HELD), PATIENTLY).toBe(511 * 2 ** 18);
    expect((await full.post('/v1/verify?id=alice', 'audio')).status).toBe(200);
    uploads.push(slow());
    await expect.poll(() => metric(HELD), PATIENTLY).toBe(2 ** 27);
    expect((await full.post('/v1/verify?id=alice', 'audio')).code).toBe('OVERLOADED');
    for (const sending of uploads) sending.destroy();
    await expect.poll(() => metric(HELD), PATIENTLY).toBe(0);
  });
});
