import { loadSpeech, readAudioFile } from '../audio/decode.js';
import { encodeWav } from '../audio/encode-wav.js';
import type { Waveform } from '../runtime/arrays.js';
import { VoxproofError } from '../runtime/error.js';
import { writeWhole } from '../runtime/files.js';
import { release } from '../runtime/memory.js';
import { digestOf } from './digest.js';
import type { Recording } from './plan/plan.js';

export function digestRecording(path: string): string {
  const bytes = readAudioFile(path);
  const digest = digestOf(bytes);
  release(bytes);
  return digest;
}

/** At 16 kHz. The digest is checked again, so that no work is ever filed under other audio's name. */
export async function loadRecording({ path, digest }: Recording): Promise<Waveform> {
  const bytes = readAudioFile(path);
  if (digestOf(bytes) !== digest)
    throw new VoxproofError('FILE_UNREADABLE', `${path} changed while the study was running`);
  return loadSpeech(bytes, { name: path });
}

export async function saveAudio(path: string, audio: Waveform): Promise<void> {
  await writeWhole(path, encodeWav(audio));
}
