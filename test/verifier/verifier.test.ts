import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { encodeWav } from '../../lib/audio/index.js';
import { gaussianNoise } from '../../lib/dsp/index.js';
import { createVerifier, LIMITS, memoryStore, REASONS, type Store } from '../../lib/index.js';
import { scratchFolders } from '../support/scratch.js';
import { runScript } from './child.js';
import { range, saved, say, takesOf, testVerifier, withAlice } from './voices.js';

const folder = scratchFolders();
const at16k = (samples: Float32Array) => ({ samples, sampleRate: 16000 });
const failsWith = (call: Promise<unknown>, code: string, message: string | RegExp = '') =>
  expect(call).rejects.toMatchObject({ name: 'VoxproofError', code, message: expect.stringMatching(message) });

describe('verify', () => {
  it('accepts the speaker, and says why it rejects anything else', async () => {
    const verifier = await withAlice();
    const genuine = await verifier.verify('alice', say('alice', 1));
    expect(genuine).toEqual({ accepted: true, score: expect.any(Number), reason: null });
    const impostor = await verifier.verify('alice', say('bob', 1));
    expect(impostor).toMatchObject({ accepted: false, reason: 'voice-mismatch' });
    expect(impostor.score).toBeLessThan(genuine.score!);
    expect((await verifier.verify('alice', say('alice', 1, 'another phrase'))).reason).toBe('wrong-phrase');
    expect(await verifier.verify('Alice', say('alice', 2))).toEqual({
      accepted: false,
      score: null,
      reason: 'not-enrolled',
    });
  });

  it('gives one score for samples, bytes and a path', async () => {
    const verifier = await withAlice({ defences: false });
    const audio = say('alice', 1);
    const wav = encodeWav(audio);
    const forms = [audio, wav, new Uint8Array(wav).buffer, { path: saved(folder(), 'take', audio) }];
    const scores = (await Promise.all(forms.map((form) => verifier.verify('alice', form)))).map(({ score }) => score!);
    for (const score of scores) expect(score).toBeCloseTo(scores[0], 1);
  });

  it('neither scores, counts nor enrols unusable audio', async () => {
    const verifier = await withAlice();
    const unusable = {
      silence: at16k(new Float32Array(16000)),
      noise: at16k(gaussianNoise(16000, 1, 0.1)),
      'too-short': at16k(say('alice', 1).samples.slice(8000, 9000)),
    };
    for (const [reason, audio] of Object.entries(unusable)) {
      expect(await verifier.verify('alice', audio)).toEqual({ accepted: false, score: null, reason });
      await failsWith(verifier.enroll('bob', [...takesOf('bob'), audio]), 'UNUSABLE_SPEECH', 'take 4');
    }
    await failsWith(verifier.verify('alice', at16k(say('alice', 1).samples.fill(NaN, 9, 10))), 'DAMAGED_AUDIO');
    await failsWith(verifier.verify('alice', Buffer.from('not audio at all')), 'UNSUPPORTED_AUDIO');
    expect(await verifier.inspect('alice')).toMatchObject({ failures: 0 });
    expect(await verifier.inspect('bob')).toBeUndefined();
  });

  it("leaves the caller's buffers alone, and ignores later changes to them", async () => {
    const verifier = await testVerifier();
    const takes = takesOf('alice');
    const enrolling = verifier.enroll('alice', takes);
    for (const { samples } of takes) samples.fill(0);
    await enrolling;
    const wav = encodeWav(say('alice', 1));
    const { length } = wav;
    const verifying = verifier.verify('alice', wav);
    wav.fill(0);
    expect((await verifying).accepted).toBe(true);
    expect(wav).toHaveLength(length);
  });

  it('accepts more impostors only at a higher false-accept rate', async () => {
    const lowestAccepted = async (falseAcceptRate: number) => {
      const verifier = await withAlice({ falseAcceptRate, defences: false, lockout: false });
      const { samples } = say('alice', 1);
      const noisier = range(40).map((step) => {
        const noise = gaussianNoise(samples.length, 1, 0.001 * 1.15 ** step);
        return { id: 'alice', audio: at16k(samples.map((sample, i) => sample + noise[i])) };
      });
      const passed = (await verifier.verifyBatch(noisier)).filter(({ accepted }) => accepted);
      return Math.min(...passed.map(({ score }) => score ?? Infinity));
    };
    expect(await lowestAccepted(0.2)).toBeLessThan(await lowestAccepted(1e-6));
  });

  it('documents every reason', () => {
    const page = readFileSync(new URL('../../docs/verifier.md', import.meta.url), 'utf8');
    expect(Object.keys(REASONS).filter((reason) => !page.includes(`\`${reason}\``))).toEqual([]);
  });
});

describe('enroll', () => {
  it('names a take that disagrees with the others', async () => {
    const takes = takesOf('alice').with(1, say('bob', 1, 'another phrase'));
    await failsWith((await testVerifier()).enroll('alice', takes), 'INCONSISTENT_TAKES', 'take 2');
  });

  it('refuses one recording given as two takes', async () => {
    const enrolling = (await testVerifier()).enroll('alice', [...takesOf('alice'), takesOf('alice')[1]]);
    await failsWith(enrolling, 'INCONSISTENT_TAKES', 'take 4: it is the same recording as take 2');
  });

  it('replaces a voiceprint only when asked', async () => {
    const verifier = await withAlice();
    await failsWith(verifier.enroll('alice', takesOf('bob')), 'ALREADY_ENROLLED');
    expect((await verifier.verify('alice', say('alice', 1))).accepted).toBe(true);
    await verifier.enroll('alice', takesOf('bob'), { replace: true });
    expect((await verifier.verify('alice', say('alice', 2))).accepted).toBe(false);
    expect((await verifier.verify('alice', say('bob', 1))).accepted).toBe(true);
  });

  it('can be inspected, listed and deleted', async () => {
    const verifier = await testVerifier();
    const enrolment = await verifier.enroll('alice', takesOf('alice'));
    expect(enrolment).toMatchObject({ id: 'alice', words: null, failures: 0, lockedUntil: null });
    expect(await verifier.inspect('alice')).toEqual(enrolment);
    const voiceprint = await verifier.exportVoiceprint('alice');
    const copies = range(70).map((index) => `copy ${index}`);
    await Promise.all(copies.map((id) => verifier.importVoiceprint(id, voiceprint)));
    expect([await verifier.delete('alice'), await verifier.delete('alice')]).toEqual([true, false]);
    const listed = [];
    for await (const id of verifier.ids()) listed.push(id);
    expect(listed).toEqual(copies.sort());
  });
});

describe('verifyBatch', () => {
  it('keeps the order, and lets no bad attempt spoil another', async () => {
    const verifier = await withAlice({ lockout: false });
    const attempts = range(40).map((take) => ({ id: 'alice', audio: say(take % 2 ? 'bob' : 'alice', take) }));
    const decisions = await verifier.verifyBatch([{ id: 'alice', audio: 'take.wav' }, null, ...attempts] as never);
    expect(decisions[0]).toMatchObject({ accepted: false, reason: 'error', error: { code: 'INVALID_ARGUMENT' } });
    expect(decisions.map(({ accepted }) => accepted)).toEqual([false, false, ...range(40).map((take) => !(take % 2))]);
  });

  it('stops taking attempts at an abort', async () => {
    const verifier = await withAlice({ defences: false });
    const controller = new AbortController();
    function* endless() {
      for (let take = 0; ; take++) {
        if (take === 30) controller.abort();
        yield { id: 'alice', audio: say('alice', take) };
      }
    }
    await failsWith(verifier.verifyBatch(endless(), { signal: controller.signal }), 'ABORTED');
  });
});

describe('identify', () => {
  it('ranks by the score that verify gives, and changes nothing', async () => {
    const verifier = await withAlice();
    await verifier.enroll('carol', takesOf('carol'));
    await verifier.enroll('bob', takesOf('bob'));
    const voiceprint = await verifier.exportVoiceprint('bob');
    await Promise.all(range(150).map((index) => verifier.importVoiceprint(`bob ${index}`, voiceprint)));

    const audio = say('carol', 1);
    const ranked = await verifier.identify(audio, { limit: 3 });
    expect(ranked).toEqual((await verifier.identify(audio, { limit: 1000 })).slice(0, 3));
    const among = await verifier.identify(audio, { ids: ['bob', 'nobody', 'carol', 'bob'] });
    expect(among.map(({ id }) => id)).toEqual(['carol', 'bob']);
    const { accepted, score } = await verifier.verify('carol', audio);
    expect([accepted, ranked[0]]).toEqual([true, { id: 'carol', score }]);
    await failsWith(verifier.identify(at16k(new Float32Array(16000))), 'UNUSABLE_SPEECH', 'silent');
  });
});

describe('arguments', () => {
  it.each([
    [{ defenses: false }, 'defenses'],
    [{ defences: { replays: false } }, 'replays'],
    [{ defences: 'false' }, 'defences'],
    [{ lockout: { attempts: 0 } }, 'lockout.attempts'],
    [{ lockout: null }, 'lockout'],
    [{ challenge: { words: 1 } }, 'challenge.words'],
    [{ falseAcceptRate: 1 }, 'falseAcceptRate'],
    [{ falseAcceptRate: NaN }, 'falseAcceptRate'],
    [{ model: [] }, 'model'],
    [{ store: '' }, 'store'],
    [{ store: new Map() }, 'store'],
    [{ storeKey: 'short' }, 'store key'],
    [{ threads: 0 }, 'threads'],
  ])('refuses the options %j', (options, name) =>
    failsWith(createVerifier(options as never), 'INVALID_ARGUMENT', name),
  );

  it('refuses bad ids, audio and options of a call', async () => {
    const verifier = await withAlice();
    const audio = say('alice', 1);
    for (const id of ['', 7, null, 'a\0b', '\ud800', 'x'.repeat(LIMITS.nameLength + 1)]) {
      await failsWith(verifier.verify(id as never, audio), 'INVALID_ARGUMENT', 'id');
    }
    await failsWith(verifier.verify('alice', 'take.wav' as never), 'INVALID_ARGUMENT', 'audio');
    await failsWith(verifier.verify('alice', audio, { threshold: 0 } as never), 'INVALID_ARGUMENT', 'threshold');
    await failsWith(verifier.enroll('bob', [audio]), 'INVALID_ARGUMENT', '2 to 10');
    await failsWith(verifier.enroll('alice', takesOf('bob'), { replace: 'no' } as never), 'INVALID_ARGUMENT');
    await failsWith(verifier.verify('alice', Buffer.alloc(LIMITS.audio.maxBytes + 1)), 'LIMIT_EXCEEDED');
    await failsWith(verifier.verify('alice', at16k(new Float32Array(16000 * 61))), 'LIMIT_EXCEEDED');
  });
});

describe('lifetime', () => {
  it('enrols nothing after an abort', async () => {
    const verifier = await testVerifier();
    const controller = new AbortController();
    const enrolling = verifier.enroll('alice', takesOf('alice'), { signal: controller.signal });
    controller.abort();
    await failsWith(enrolling, 'ABORTED');
    await verifier.enroll('alice', takesOf('alice'));
    await failsWith(verifier.verify('alice', say('alice', 1), { signal: controller.signal }), 'ABORTED');
  });

  it('finishes the calls in flight when closed, and refuses later ones', async () => {
    const verifier = await withAlice({ store: `${folder()}/voices.db`, threads: 1 });
    const inFlight = range(5).map((take) => verifier.verify('alice', say('alice', take)));
    await verifier.close();
    expect((await Promise.all(inFlight)).every(({ accepted }) => accepted)).toBe(true);
    await failsWith(verifier.inspect('alice'), 'CLOSED');
  });

  it('lets the process end when idle, but not before its work is done', async () => {
    const where = folder();
    const takes = takesOf('alice').map((audio, index) => ({ path: saved(where, `${index}`, audio) }));
    const script = `
      const verifier = await voxproof.createVerifier({ store: input.store });
      verifier.enroll('alice', input.takes).then(({ id }) => console.log(id));`;
    expect(await runScript(script, { store: `${where}/voices.db`, takes })).toEqual({ stdout: 'alice', status: 0 });
  });

  it("gives no verdict when a user's store cannot count the attempt", async () => {
    const inner = memoryStore();
    await withAlice({ store: inner });
    const store: Store = { ...inner, update: () => Promise.reject(new Error('disk full')) };
    const verifier = await testVerifier({ store, defences: false });
    for (const speaker of ['alice', 'bob'] as const) {
      await failsWith(verifier.verify('alice', say(speaker, 1)), 'STORE_FAILED', 'disk full');
    }
  });
});
