import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { encodeWav, loadSpeech, type Waveform } from '../../lib/audio/index.js';
import { readDetector, writeDetector } from '../../lib/defence/detector/model-file.js';
import { amplify, mlsaAnalysis, mlsaSynthesis, resample } from '../../lib/dsp/index.js';
import { memoryStore } from '../../lib/index.js';
import { History } from '../../lib/verifier/record/history.js';
import { noTestData } from '../support/data.js';
import { scratchFolders } from '../support/scratch.js';
import { range, realWord, say, takesOf, tally, testVerifier, withAlice } from './voices.js';

const folder = scratchFolders();

/** Quieter, trimmed, and at another rate. */
function disguised({ samples, sampleRate }: Waveform) {
  return encodeWav(resample({ samples: amplify(samples.subarray(333), 0.5), sampleRate }, 44100));
}

const attempts = (speaker: 'alice' | 'bob', takes: number[]) =>
  takes.map((take) => ({ id: 'alice', audio: say(speaker, take) }));

describe('the defence against replay', () => {
  it('rejects copies of an accepted recording and of an enrolment take', async () => {
    const verifier = await withAlice();
    expect((await verifier.verify('alice', say('alice', 1))).accepted).toBe(true);
    for (const audio of [say('alice', 1), disguised(say('alice', 1)), disguised(takesOf('alice')[0])]) {
      expect(await verifier.verify('alice', audio)).toEqual({
        accepted: false,
        score: expect.any(Number),
        reason: 'replay',
      });
    }
  });

  it('forgets nothing through failed attempts', async () => {
    const verifier = await withAlice({ lockout: false });
    await verifier.verify('alice', say('alice', 1));
    await verifier.verifyBatch(attempts('bob', range(25)));
    expect((await verifier.verify('alice', disguised(say('alice', 1)))).reason).toBe('replay');
  });

  it('keeps the takes for good, and exact copies for longer than fingerprints', async () => {
    const verifier = await withAlice();
    expect(tally(await verifier.verifyBatch(attempts('alice', range(20))))).toEqual({ accepted: 20 });
    const reasonFor = async (audio: Waveform | Buffer) => (await verifier.verify('alice', audio)).reason;
    expect(await reasonFor(disguised(takesOf('alice')[2]))).toBe('replay');
    expect(await reasonFor(disguised(say('alice', 4)))).toBe('replay');
    expect(await reasonFor(say('alice', 0))).toBe('replay');
  });

  it('outlives a new enrolment, and goes with an exported voiceprint', async () => {
    const verifier = await withAlice();
    await verifier.verify('alice', say('alice', 0));
    await verifier.importVoiceprint('copy', await verifier.exportVoiceprint('alice'));
    expect((await verifier.verify('copy', takesOf('alice')[0])).reason).toBe('replay');
    await verifier.enroll('alice', [say('alice', 1), say('alice', 2), say('alice', 3)], { replace: true });
    const old = await verifier.verifyBatch(attempts('alice', [-2, -1, 0]));
    expect(tally(old)).toHaveProperty('replay');
    expect(tally(old)).not.toHaveProperty('accepted');
  });

  it('stores no mask of where the speech is', async () => {
    const store = memoryStore();
    await (await withAlice({ store })).verify('alice', say('alice', 1));
    const [fingerprint] = new History((await store.get('alice'))!, 1, 'alice').fingerprints();
    expect(Object.keys(fingerprint)).toEqual(['times', 'signs']);
  });

  it('can be turned off', async () => {
    const verifier = await withAlice({ defences: false });
    expect(tally(await verifier.verifyBatch(attempts('alice', [1, 1, -1])))).toEqual({ accepted: 3 });
  });
});

describe('the defence against synthetic speech', () => {
  it("is on by default, and follows the given detector's threshold", async () => {
    const reasonAt = async (threshold: number) => {
      const detector = join(folder(), 'detector.safetensors');
      await writeDetector(detector, { ...(await readDetector()), threshold });
      return (await (await withAlice({ defences: undefined, detector })).verify('alice', say('alice', 1))).reason;
    };
    expect([await reasonAt(1e9), await reasonAt(-1e9)]).toEqual(['synthetic', null]);
  });

  it.skipIf(noTestData)('passes a real speaker, but not their vocoded speech', async () => {
    const verifier = await testVerifier({ defences: true });
    const take = (number: number) => loadSpeech({ path: realWord('s01', 'record', number) });
    await verifier.enroll('sam', await Promise.all([1, 4, 7].map(take)));
    const [vocoded] = mlsaSynthesis([mlsaAnalysis(await take(2))], { seeds: [1] });
    expect((await verifier.verify('sam', vocoded)).reason).toBe('synthetic');
    expect((await verifier.verify('sam', await take(2))).accepted).toBe(true);
  });
});
