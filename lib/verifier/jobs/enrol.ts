import type { AudioInput } from '../../audio/index.js';
import { VoxproofError } from '../../runtime/error.js';
import { makeTemplate, oddTake, type SpeakerModel } from '../../speaker/default/index.js';
import { unpack } from '../../speaker/default/template.js';
import type { VoiceprintSummary } from '../record/state.js';
import { decodeVoiceprint, encodeVoiceprint } from '../record/voiceprint.js';
import { analyseUsable, nameOf, type Recording } from './recording.js';
import { modelFrom, modelNamed, type Setup } from './setup.js';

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

async function agreeingTakes(model: SpeakerModel, takes: AudioInput[], word?: string): Promise<Recording[]> {
  const names = takes.map((take, index) => nameOf(take, `take ${index + 1}${word ? ` of "${word}"` : ''}`));
  const recordings: Recording[] = [];
  for (const [index, take] of takes.entries()) recordings.push(await analyseUsable(take, names[index]));
  const odd = oddTake(
    model,
    recordings.map(({ features }) => features),
  );
  if (odd === undefined) return recordings;
  throw new VoxproofError(
    'INCONSISTENT_TAKES',
    `Cannot use ${names[odd]}: it seems to be another speaker or another phrase than the other takes`,
  );
}

export async function enrol({ setup, words, takes }: Enrolling): Promise<MadeVoiceprint> {
  const model = await modelFrom(setup.models[0]);
  const templates = [];
  for (const [index, group] of takes.entries()) {
    const recordings = await agreeingTakes(model, group, words?.[index]);
    templates.push(
      makeTemplate(
        model,
        recordings.map(({ features }) => features),
      ),
    );
  }
  const summary = { model: model.id, words };
  return { summary, voiceprint: encodeVoiceprint({ ...summary, templates, takes: [] }) };
}

/** Refuses at import whatever would fail at a verification. */
export async function checkVoiceprint(input: { setup: Setup; voiceprint: Uint8Array }): Promise<MadeVoiceprint> {
  const { setup, voiceprint } = input;
  const source = 'the given bytes';
  const { model, words, templates } = decodeVoiceprint(voiceprint, source);
  await modelNamed(setup, model, source);
  for (const { wide, narrow } of templates) (wide.length > 0 ? [wide, narrow] : [narrow]).forEach(unpack);
  return { voiceprint, summary: { model, words } };
}
