import type { AudioInput } from '../../audio/index.js';
import { makeWordTemplate, type WordTemplate } from '../../defence/challenge/answer.js';
import { unpackSounds } from '../../defence/challenge/sounds.js';
import { matchFingerprints, takeFingerprint, type Fingerprint } from '../../defence/fingerprint.js';
import { messageOf, VoxproofError } from '../../runtime/error.js';
import { makeTemplate, oddTake, type Features, type SpeakerModel } from '../../speaker/default/index.js';
import { unpack } from '../../speaker/default/template.js';
import { LIMITS } from '../arguments.js';
import { invalidVoiceprint } from '../record/array-lists.js';
import { checksumOf } from '../record/history.js';
import type { VoiceprintSummary } from '../record/state.js';
import { decodeVoiceprint, encodeVoiceprint, type Voiceprint } from '../record/voiceprint.js';
import { analyseUsable, nameOf, type Recording } from './recording.js';
import { modelNamed, models, type Setup } from './setup.js';

export interface MadeVoiceprint {
  voiceprint: Uint8Array;
  summary: VoiceprintSummary;
}

interface Enrolling {
  setup: Setup;
  words: string[] | null;
  /** The takes of each word, or of the one pass-phrase. */
  takes: AudioInput[][];
}

const featuresOf = (recordings: Recording[]): Features[] => recordings.map(({ features }) => features);

/** Copies agree perfectly, which makes a voiceprint that rejects most of its own speaker's attempts. */
function checkDistinct(recordings: Recording[], names: string[]): void {
  const checksums = recordings.map(({ waveform }) => checksumOf(waveform));
  for (const [index, checksum] of checksums.entries()) {
    const first = checksums.indexOf(checksum);
    if (first === index) continue;
    const cause = `it is the same recording as ${names[first]}, and each take must be spoken anew`;
    throw new VoxproofError('INCONSISTENT_TAKES', `Cannot use ${names[index]}: ${cause}`);
  }
}

async function agreeingTakes(model: SpeakerModel, takes: AudioInput[], word?: string): Promise<Recording[]> {
  const names = takes.map((take, index) => nameOf(take, `take ${index + 1}${word ? ` of "${word}"` : ''}`));
  const recordings: Recording[] = [];
  for (const [index, take] of takes.entries()) recordings.push(await analyseUsable(take, names[index]));
  checkDistinct(recordings, names);
  const odd = oddTake(model, featuresOf(recordings));
  if (odd === undefined) return recordings;
  throw new VoxproofError(
    'INCONSISTENT_TAKES',
    `Cannot use ${names[odd]}: it seems to be another speaker or another phrase than the other takes`,
  );
}

export async function enrol({ setup, words, takes }: Enrolling): Promise<MadeVoiceprint> {
  const model = await models.get(setup.models[0]);
  const summary = { model: model.id, words };
  const voiceprint: Voiceprint = { ...summary, templates: [], takes: [] };
  for (const [index, group] of takes.entries()) {
    const recordings = await agreeingTakes(model, group, words?.[index]);
    voiceprint.templates.push((words ? makeWordTemplate : makeTemplate)(model, featuresOf(recordings)));
    // Also with the defences off, so that they can be turned on later.
    for (const { telephone } of recordings)
      voiceprint.takes.push({ ...takeFingerprint(telephone), word: Uint8Array.of(index) });
  }
  const bytes = encodeVoiceprint(voiceprint);
  if (bytes.length <= LIMITS.voiceprintBytes) return { summary, voiceprint: bytes };
  throw new VoxproofError(
    'LIMIT_EXCEEDED',
    `These takes make a voiceprint of over ${LIMITS.voiceprintBytes} bytes: enrol fewer or shorter ones`,
  );
}

/** Refuses at import whatever would fail at a verification. */
export async function checkVoiceprint(input: { setup: Setup; voiceprint: Uint8Array }): Promise<MadeVoiceprint> {
  const { setup, voiceprint } = input;
  const source = 'the given bytes';
  const { model, words, templates, takes } = decodeVoiceprint(voiceprint, source);
  await modelNamed(setup, model, source);
  try {
    for (const template of templates) {
      unpack(template, 'narrow');
      if (template.wide.length > 0) unpack(template, 'wide');
    }
    if (words) for (const { sounds } of templates as WordTemplate[]) unpackSounds(sounds);
    if (!takes.every(({ word }) => word?.[0] < templates.length)) throw new Error('a take belongs to no template');
    for (const take of takes) matchFingerprints(take as Fingerprint, []);
  } catch (cause) {
    throw invalidVoiceprint(source, messageOf(cause));
  }
  return { voiceprint, summary: { model, words } };
}
