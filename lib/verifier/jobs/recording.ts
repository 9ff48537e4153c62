import { decodeAudio, type AudioInput } from '../../audio/index.js';
import { resample } from '../../dsp/index.js';
import { SPEECH_RATE, type Waveform } from '../../runtime/arrays.js';
import { VoxproofError } from '../../runtime/error.js';
import { extractFeatures, isUnusable, type Features, type Unusable } from '../../speaker/default/index.js';
import { LIMITS } from '../arguments.js';

export interface Recording {
  /** As it came. Unlike resampled audio, it is the same on every CPU. */
  waveform: Waveform;
  /** At 16 kHz. */
  speech: Waveform;
  features: Features;
}

/** Errors call the audio by its path, or else `name`. */
export const nameOf = (audio: AudioInput, name = 'the audio'): string => ('path' in audio ? audio.path : name);

export async function analyse(audio: AudioInput, name?: string): Promise<Recording | Unusable> {
  const waveform = await decodeAudio(audio, { ...LIMITS.audio, name: nameOf(audio, name) });
  // The front end tells telephone audio by the rate that it came at.
  const speech = resample(waveform, SPEECH_RATE);
  const features = extractFeatures(waveform.sampleRate < SPEECH_RATE ? waveform : speech);
  return isUnusable(features) ? features : { waveform, speech, features };
}

export async function analyseUsable(audio: AudioInput, name?: string): Promise<Recording> {
  const recording = await analyse(audio, name);
  if (!('problem' in recording)) return recording;
  throw new VoxproofError('UNUSABLE_SPEECH', `Cannot use ${nameOf(audio, name)}: ${recording.message}`);
}
