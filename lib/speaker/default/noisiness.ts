import { BAND_COUNTS, type Features } from './front-end.js';
import { bandActivity } from './kernels.js';
import { mean } from './vectors.js';

/** Noise this far under the speech does no harm. */
const CLEAN_DB = 20;
const QUIET_FRAMES = 10;
/** Frames this far under the noise are digital silence. */
const SILENCE_DB = -20;
const BANDS = BAND_COUNTS.mel.narrow;

/** The mean over the telephone bands of the speech's level over that of the quietest frames. */
function signalToNoiseDb({ bands: { mel }, speech }: Features): number {
  const { overNoise } = bandActivity(mel, BANDS);
  const heard = [...overNoise.keys()].filter((frame) => overNoise[frame] > SILENCE_DB);
  const quiet = heard.sort((a, b) => overNoise[a] - overNoise[b]).slice(0, QUIET_FRAMES);
  const levelOf = (frames: ArrayLike<number>): number =>
    mean(Array.from(frames, (frame) => mean(mel.data, frame * mel.cols, frame * mel.cols + BANDS)));
  return (10 / Math.LN10) * (levelOf(speech) - levelOf(quiet));
}

/**
 * From 0 for clean takes to 1 for speech no louder than its noise. Voices sound alike under the same noise, so a match
 * with noisy takes means less. The attempt has no say in it, since an impostor could make one look clean.
 */
export function noisiness(takes: readonly Features[]): number {
  return Math.min(Math.max(1 - mean(takes.map(signalToNoiseDb)) / CLEAN_DB, 0), 1);
}
