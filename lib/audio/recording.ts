import { types } from 'node:util';
import type { Waveform } from '../runtime/arrays.js';
import { invalidArgument, VoxproofError } from '../runtime/error.js';

/** What a format's decoder gives: channels of equal length, with full scale at ±1. */
export interface Recording {
  channels: Float32Array[];
  sampleRate: number;
}

// Each `cause` finishes the sentence "Cannot decode take.wav: ...".

export function damaged(cause: string): VoxproofError {
  return new VoxproofError('DAMAGED_AUDIO', cause);
}

export function cutOff(sign: string): VoxproofError {
  return damaged(`it is cut off (${sign})`);
}

export function unsupported(cause: string, remedy = 'ffmpeg -i INPUT OUTPUT.wav'): VoxproofError {
  return new VoxproofError('UNSUPPORTED_AUDIO', `${cause}. Convert it with: ${remedy}`);
}

/** Some programs store integer levels in floats. Anything larger is no sound, and its square would overflow. */
const MAX_MAGNITUDE = 2 ** 31;

export function checkSamples(samples: Float32Array): void {
  for (let i = 0; i < samples.length; i++) {
    if (!(Math.abs(samples[i]) <= MAX_MAGNITUDE)) throw damaged(`sample ${i} is ${samples[i]}`);
  }
}

export function checkWaveformTypes({ samples, sampleRate }: Waveform): void {
  if (!types.isFloat32Array(samples)) throw invalidArgument('a Float32Array', 'samples', samples);
  if (!Number.isInteger(sampleRate)) throw invalidArgument('a whole number of hertz', 'sampleRate', sampleRate);
}
