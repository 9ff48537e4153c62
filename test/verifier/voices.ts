import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { encodeWav, type Waveform } from '../../lib/audio/index.js';
import { synthesiseUtterance } from '../../lib/corpus/synthetic/utterance.js';
import { heardBefore, takeFingerprint } from '../../lib/defence/fingerprint.js';
import { createVerifier, type VerifierOptions } from '../../lib/index.js';
import {
  compare,
  extractFeatures,
  makeTemplate,
  oddTake,
  readSpeakerModel,
  thresholdFor,
  type Features,
} from '../../lib/speaker/default/index.js';
import { testData } from '../support/data.js';

const model = await readSpeakerModel();

const SPEAKERS = {
  alice: { gender: 'f', phrase: 'open sesame' },
  bob: { gender: 'm', phrase: 'open sesame' },
  carol: { gender: 'f', phrase: 'good morning' },
} as const;

type Speaker = keyof typeof SPEAKERS;

const featuresOf = (audio: Waveform) => extractFeatures(audio) as Features;

/**
 * Synthetic sayings of a phrase: three that agree, then those that clearly match them and repeat none. Bob's clearly
 * fail as Alice. These tests are of policy, so they must not rest on how accurate the model is on synthetic voices.
 */
function* sayings(speaker: Speaker, phrase: string) {
  let session = 0;
  const next = () => {
    if (session > 2000) throw new Error(`The model hardly recognises ${speaker}`);
    return synthesiseUtterance({ ...SPEAKERS[speaker], speaker, phrase, session: `${session++}`, seconds: 1.5 });
  };
  let takes;
  do takes = [next(), next(), next()];
  while (oddTake(model, takes.map(featuresOf)) !== undefined);
  yield* takes;
  const template = makeTemplate(model, takes.map(featuresOf));
  const heard = takes.map(takeFingerprint);
  const rival = speaker === 'bob' && makeTemplate(model, takesOf('alice', phrase).map(featuresOf));
  for (;;) {
    const audio = next();
    const [{ score, phraseMatched }] = compare(model, featuresOf(audio), [template]);
    const fingerprint = heardBefore.inspect(audio);
    const isNew = heardBefore.score(fingerprint, heard) > heardBefore.threshold + 0.3;
    if (!isNew || !phraseMatched || score < thresholdFor(model) + 0.3) continue;
    const [posing] = rival ? compare(model, featuresOf(audio), [rival]) : [];
    if (posing && (!posing.phraseMatched || posing.score > thresholdFor(model) - 0.3)) continue;
    heard.push(fingerprint);
    yield audio;
  }
}

const sources = new Map<string, { made: Waveform[]; rest: Generator<Waveform> }>();

/** Takes -3 to -1 are for enrolment. */
export function say(speaker: Speaker, take: number, phrase: string = SPEAKERS[speaker].phrase) {
  const key = `${speaker} ${phrase}`;
  if (!sources.has(key)) sources.set(key, { made: [], rest: sayings(speaker, phrase) });
  const { made, rest } = sources.get(key)!;
  while (made.length <= take + 3) made.push(rest.next().value);
  return structuredClone(made[take + 3]);
}

export const takesOf = (speaker: Speaker, phrase?: string) => [-3, -2, -1].map((take) => say(speaker, take, phrase));

export function saved(folder: string, name: string, audio: Waveform) {
  const path = join(folder, `${name}.wav`);
  writeFileSync(path, encodeWav(audio));
  return path;
}

/** A real recording of one word. */
export const realWord = (speaker: string, word: string, take: number) =>
  testData('words', 'audio', speaker, `${word}_${take}.flac`);

/** Closed when the test ends. The detector of synthetic speech is off, since `say` is synthetic. */
export async function testVerifier(options: VerifierOptions = {}) {
  const verifier = await createVerifier({ defences: { synthetic: false }, ...options });
  onTestFinished(() => verifier.close());
  return verifier;
}

export async function withAlice(options?: VerifierOptions) {
  const verifier = await testVerifier(options);
  await verifier.enroll('alice', takesOf('alice'));
  return verifier;
}

export const range = (count: number) => [...Array(count).keys()];

/** How many decisions have each reason. */
export function tally(decisions: { reason: string | null }[]) {
  const counts: Record<string, number> = {};
  for (const { reason } of decisions) counts[reason ?? 'accepted'] = (counts[reason ?? 'accepted'] ?? 0) + 1;
  return counts;
}
