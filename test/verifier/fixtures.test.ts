import { copyFileSync, readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { decodeAudio } from '../../lib/audio/index.js';
import { heardBefore, type Fingerprint } from '../../lib/defence/fingerprint.js';
import { openStore } from '../../lib/index.js';
import { readSpeakerModel } from '../../lib/speaker/default/index.js';
import { ciphersFor } from '../../lib/verifier/record/cipher.js';
import { checksumOf, History } from '../../lib/verifier/record/history.js';
import { Records } from '../../lib/verifier/record/records.js';
import { decodeVoiceprint, encodeVoiceprint } from '../../lib/verifier/record/voiceprint.js';
import { storePlaces } from './places.js';
import { testVerifier } from './voices.js';

// Written by the first release, from a synthetic voice: an enrolment, one accepted attempt, then one failure. Every
// later release must read them, so they are never written again.
const fixture = (name: string) => new URL(`../fixtures/${name}`, import.meta.url);
const voiceprint = readFileSync(fixture('voiceprint-1.bin'));
const accepted = readFileSync(fixture('accepted.wav'));

const places = storePlaces();

describe('what the first release stored', () => {
  it('a voiceprint can still be read and scored', async () => {
    const decoded = decodeVoiceprint(voiceprint, 'the fixture');
    expect(decoded).toMatchObject({ words: null, templates: { length: 1 }, takes: { length: 3 } });
    // Under the present model's id, since that changes whenever the model is trained again.
    const relabelled = encodeVoiceprint({ ...decoded, model: (await readSpeakerModel()).id });
    const verifier = await testVerifier();
    await verifier.importVoiceprint('alice', relabelled);
    expect((await verifier.verify('alice', accepted)).score).toBeTypeOf('number');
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
