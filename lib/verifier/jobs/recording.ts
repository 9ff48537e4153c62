import { decodeAudio, type AudioInput } from '../../audio/index.js';
import type { Waveform } from '../../runtime/arrays.js';
import { VoxproofError } from '../../runtime/error.js';
import { analyseSpeech, type Analysis } from '../../speaker/default/features.js';
import type { Unusable } from '../../speaker/default/index.js';
import { LIMITS } from '../arguments.js';

export interface Recording extends Analysis {
  /** As it came. Unlike resampled audio, it is the same on every CPU. */
  waveform: Waveform;
}

/** Errors call the audio by its path, or else `name`. */
export const nameOf = (audio: AudioInput, name = 'the audio'): string => ('path' in audio ? audio.path : name);

export async function analyse(audio: AudioInput, name?: string): Promise<Recording | Unusable> {
  const waveform = await decodeAudio(audio, { ...LIMITS.audio, name: nameOf(audio, name) });
  const analysis = analyseSpeech(waveform);
  return 'problem' in analysis ? analysis : { ...analysis, waveform };
}

export async function analyseUsable(audio: AudioInput, name?: string): Promise<Recording> {
  const recording = await analyse(audio, name);
  if (!('problem' in recording)) return recording;
  throw new VoxproofError('UNUSABLE_SPEECH', `Cannot use ${nameOf(audio, name)}: ${recording.message}`);
}
