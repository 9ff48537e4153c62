import { BAND_COUNTS, contextsOf, type Features } from './front-end.js';
import { bandActivity } from './kernels.js';
import { mean } from './vectors.js';

// Fitted on background speakers, so that about 1% of impostors pass at any level of noise.
const CLEAN_DB = 20;
const PENALTY_A_DB = 0.55;
export const MAX_NOISE_PENALTY = CLEAN_DB * PENALTY_A_DB;

const QUIET_FRAMES = 10;
/** Frames this far under the noise are digital silence. */
const SILENCE_DB = -20;

/** The mean over the telephone bands of the speech's level over that of the quietest frames. */
function signalToNoiseDb(features: Features): number {
  const { overNoise } = bandActivity(features.bands.fine, BAND_COUNTS.fine.narrow);
  const heard = [...overNoise.keys()].filter((frame) => overNoise[frame] > SILENCE_DB);
  const quiet = Int32Array.from(heard.sort((a, b) => overNoise[a] - overNoise[b]).slice(0, QUIET_FRAMES));
  const levelOf = (speech: Int32Array): number => mean(contextsOf({ ...features, speech }, 'mel', 'narrow').spectrum);
  return (10 / Math.LN10) * (levelOf(features.speech) - levelOf(quiet));
}

/**
 * Voices sound alike under the same noise, so every score against noisy takes is lowered by this. The attempt has no
 * say in it, since an impostor could make one look clean.
 */
export function noisePenalty(takes: readonly Features[]): number {
  return PENALTY_A_DB * Math.max(0, CLEAN_DB - mean(takes.map(signalToNoiseDb)));
}
