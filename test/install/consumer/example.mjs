// The three-line example, with its defaults, on synthetic speech.
import assert from 'node:assert/strict';
import { createVerifier, REASONS } from 'voxproof';
import { encodeWav } from 'voxproof/audio';
import { synthesiseUtterance } from 'voxproof/corpus';

const say = (speaker, gender, phrase, session) => encodeWav(synthesiseUtterance({ speaker, gender, phrase, session }));
const [take1, take2, take3, attempt] = ['1', '2', '3', '4'].map((session) => say('alice', 'f', 'open sesame', session));

const verifier = await createVerifier();
await verifier.enroll('alice', [take1, take2, take3]);
const { accepted, score, reason } = await verifier.verify('alice', attempt);

// The defences may rightly refuse a synthetic voice, so only the scores are compared.
assert.ok(accepted || REASONS.includes(reason));
const impostor = await verifier.verify('alice', say('bob', 'm', 'good morning', '1'));
assert.equal(impostor.accepted, false);
assert.ok(score > impostor.score, `Alice scored ${score}, and Bob ${impostor.score}`);
