import { copyFileSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { decodeAudio } from '../../lib/audio/index.js';
import { heardBefore, type Fingerprint } from '../../lib/defence/fingerprint.js';
import { openStore } from '../../lib/index.js';
import { ciphersFor } from '../../lib/verifier/record/cipher.js';
import { checksumOf, History } from '../../lib/verifier/record/history.js';
import { Records } from '../../lib/verifier/record/records.js';
import { decodeVoiceprint } from '../../lib/verifier/record/voiceprint.js';
import { storePlaces } from './places.js';
import { testVerifier } from './voices.js';

// Written by the first release, from a synthetic voice: an enrolment, one accepted attempt, then one failure. Every
// later release must read them, so they are never written again.
const fixture = (name: string) => new URL(`../fixtures/${name}`, import.meta.url);
const voiceprint = readFileSync(fixture('voiceprint-1.bin'));
const accepted = readFileSync(fixture('accepted.wav'));

const places = storePlaces();

describe('what the first release stored', () => {
  it('a voiceprint gets the score that it got, from the model that made it', async () => {
    const decoded = decodeVoiceprint(voiceprint, 'the fixture');
    expect(decoded).toMatchObject({ words: null, templates: { length: 1 }, takes: { length: 3 } });
    const verifier = await testVerifier({ model: fileURLToPath(fixture('model-1.safetensors')) });
    await verifier.importVoiceprint('alice', voiceprint);
    expect((await verifier.verify('alice', accepted)).score).toBeCloseTo(10.65, 1);
  });

  it.each([
    ['store-1.db', undefined],
    ['store-1-encrypted.db', 'the key of the stored fixture, no secret'],
  ])('%s still opens, and its history knows the accepted recording', async (name, storeKey) => {
    const path = await places.sqlite();
    copyFileSync(fixture(name), path);
    const store = await openStore(path);
    onTestFinished(() => store.close());
    const verifier = await testVerifier({ store, storeKey });
    expect(await verifier.inspect('alice')).toMatchObject({ failures: 1, words: null });
    expect(voiceprint.equals(await verifier.exportVoiceprint('alice'))).toBe(true);

    const { parts, state } = (await new Records(store, ciphersFor(storeKey)).read('alice'))!;
    const history = new History(parts, state.heard, name);
    const audio = await decodeAudio(accepted);
    expect(history.holds(checksumOf(audio))).toBe(true);
    const score = heardBefore.score(heardBefore.inspect(audio), history.fingerprints() as Fingerprint[]);
    expect(score).toBeLessThan(heardBefore.threshold);
  });
});
