import { join } from 'node:path';
import { exportedAudioName, exportedRecordings } from '../export/layout.js';
import type { Plan } from '../plan/plan.js';
import { loadRecording, saveAudio } from '../recording-audio.js';
import type { Workspace } from '../workspace.js';

export interface ExportShard {
  speaker: number;
}

export function exportShards({ speakers, exportFolder }: Plan): ExportShard[] {
  return exportFolder ? speakers.map((_, speaker) => ({ speaker })) : [];
}

/** Saves a speaker's own recordings in the form of the attack audio, so that the format tells a verifier nothing. */
export async function exportRecordings({ plan }: Workspace, { speaker }: ExportShard): Promise<void> {
  for (const recording of exportedRecordings(plan.speakers[speaker])) {
    await saveAudio(join(plan.exportFolder ?? '', exportedAudioName(recording.id)), await loadRecording(recording));
  }
}
