import type { AudioInput } from '../../audio/index.js';
import { groupBy } from '../../runtime/collections.js';
import { compare, type Features } from '../../speaker/default/index.js';
import type { Candidate } from '../identification.js';
import { decodeVoiceprint, storedFor } from '../record/voiceprint.js';
import type { ListedVoiceprint } from '../stores/store.js';
import { analyseUsable } from './recording.js';
import { modelNamed, type Setup } from './setup.js';

interface Page {
  setup: Setup;
  features: Features;
  voiceprints: ListedVoiceprint[];
}

export async function usableFeatures({ audio }: { audio: AudioInput }): Promise<Features> {
  return (await analyseUsable(audio)).features;
}

export async function scoreCandidates({ setup, features, voiceprints }: Page): Promise<Candidate[]> {
  const passPhrases = voiceprints
    .map(({ id, voiceprint }) => ({ id, ...decodeVoiceprint(voiceprint, storedFor(id)) }))
    .filter(({ words }) => !words);
  const candidates: Candidate[] = [];
  for (const [modelId, group] of groupBy(passPhrases, ({ model }) => model)) {
    const model = await modelNamed(setup, modelId, storedFor(group[0].id));
    const templates = group.map(({ templates: [template] }) => template);
    compare(model, features, templates).forEach(({ score }, index) => candidates.push({ id: group[index].id, score }));
  }
  return candidates.filter(({ score }) => Number.isFinite(score));
}
