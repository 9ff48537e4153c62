import type { Recording, Speaker } from '../plan/plan.js';

// Names within the export folder.
export const GENDER_LIST = 'spk2gender';
export const exportedAudioName = (id: string): string => `audio/${id}.wav`;
export const conditionKeyName = (conditionId: string): string => `conditions/${conditionId}.trials`;

export function exportedRecordings({ recordings }: Speaker): Recording[] {
  return [...recordings.background, ...recordings.enrol, ...recordings.test, ...recordings.attack];
}
