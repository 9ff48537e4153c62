import { shortEnough } from '../ids.js';
import type { Recording, Speaker } from '../plan/plan.js';

// Names within the export folder.
export const EXPORTED = {
  audio: 'audio',
  conditions: 'conditions',
  trials: 'trials',
  enrolments: 'enrol',
  background: 'background',
  paths: 'wav.scp',
  speakers: 'utt2spk',
  genders: 'spk2gender',
};
export const exportedAudioName = (id: string): string => `${EXPORTED.audio}/${shortEnough(id)}.wav`;
export const conditionKeyName = (conditionId: string): string => `${EXPORTED.conditions}/${conditionId}.trials`;

export function exportedRecordings({ recordings }: Speaker): Recording[] {
  return [...recordings.background, ...recordings.enrol, ...recordings.test, ...recordings.attack];
}
