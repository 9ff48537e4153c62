import type { VocoderFrames } from '../attack.js';

/** Of log F0, over a speaker's voiced frames. */
interface PitchStatistics {
  mean: number;
  deviation: number;
}

export type PitchMap = (f0: Float32Array) => Float32Array;

// Under this deviation (a sixth of a semitone) a voice is a monotone, and a ratio of deviations would be noise.
const MIN_DEVIATION = 0.01;
// Wider than any speaking voice. A wrong pitch estimate, once stretched, can leave it.
const MIN_F0 = 40;
const MAX_F0 = 800;

function pitchStatistics(utterances: readonly VocoderFrames[]): PitchStatistics | undefined {
  let count = 0;
  let sum = 0;
  let squares = 0;
  for (const { f0 } of utterances) {
    for (let t = 0; t < f0.length; t++) {
      if (f0[t] === 0) continue;
      const logF0 = Math.log(f0[t]);
      count++;
      sum += logF0;
      squares += logF0 * logF0;
    }
  }
  if (count === 0) return undefined;
  const mean = sum / count;
  return { mean, deviation: Math.sqrt(Math.max(0, squares / count - mean * mean)) };
}

/** Matches the mean and variance of log F0. A monotone source is only shifted; a whisper on either side changes nothing. */
export function trainPitchMap(source: readonly VocoderFrames[], target: readonly VocoderFrames[]): PitchMap {
  const from = pitchStatistics(source);
  const to = pitchStatistics(target);
  if (!from || !to) return (f0) => f0;
  const stretch = from.deviation < MIN_DEVIATION ? 1 : to.deviation / from.deviation;
  return (f0) => {
    const converted = new Float32Array(f0.length);
    for (let t = 0; t < f0.length; t++) {
      if (f0[t] === 0) continue;
      const hertz = Math.exp(to.mean + stretch * (Math.log(f0[t]) - from.mean));
      converted[t] = Math.min(MAX_F0, Math.max(MIN_F0, hertz));
    }
    return converted;
  };
}
