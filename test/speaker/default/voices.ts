import { synthesiseUtterance } from '../../../lib/corpus/index.js';
import { extractFeatures, isUnusable } from '../../../lib/speaker/default/index.js';
import type { Waveform } from '../../../lib/runtime/arrays.js';

export const say = (speaker: string, phrase: string, session: number, seconds = 1) =>
  synthesiseUtterance({ speaker, gender: 'm', phrase, session: String(session), seconds });

export function featuresOf(audio: Waveform) {
  const features = extractFeatures(audio);
  if (isUnusable(features)) throw new Error(features.message);
  return features;
}

export const withSamples = (samples: ArrayLike<number>): Waveform => ({
  samples: Float32Array.from(samples),
  sampleRate: 16000,
});
