import { adaptMeans, scoreMeans, weightedSum, type DiagonalGmm } from '../../dsp/index.js';
import { stackRows, type Matrix } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';

/** What the Gaussian mixtures read. Each is weaker than the fine view, but needs no alignment and fails elsewhere. */
export type Stream = 'envelope' | 'cepstra';

export type Mixtures = Record<Stream, DiagonalGmm>;

export const STREAMS: readonly Stream[] = ['envelope', 'cepstra'];
export const GAUSSIANS = 128;
/** In frames. It grows with the takes, so that their number does not change the scale of the score. */
const RELEVANCE_A_TAKE = 0.4;
/** A shift of 1 is this far: about four standard deviations, which few means move by. */
const SHIFT_UNITS: Record<Stream, number> = { envelope: 0.5, cepstra: 2.5 };

export function byStream<Value>(make: (stream: Stream) => Value): Record<Stream, Value> {
  return { envelope: make('envelope'), cepstra: make('cepstra') };
}

/** How far the takes move each of the mixtures' means. */
export function meanShifts(mixtures: Mixtures, takes: readonly Record<Stream, Matrix>[]): Record<Stream, Matrix> {
  return byStream((stream) => {
    const frames = stackRows(takes.map((take) => take[stream]));
    const adapted = adaptMeans(mixtures[stream], frames, RELEVANCE_A_TAKE * takes.length);
    const scale = 1 / SHIFT_UNITS[stream];
    return weightedSum([adapted, mixtures[stream].means], Float32Array.of(scale, -scale));
  });
}

/** For each id's shifts: the mean log-likelihood ratio of a frame, against the mixture that they were made from. */
export function mixtureScores(
  mixtures: Mixtures,
  shifts: readonly Record<Stream, Matrix>[],
  frames: Record<Stream, Matrix>,
): Record<Stream, Float64Array> {
  return byStream((stream) => {
    const weights = Float32Array.of(1, SHIFT_UNITS[stream]);
    const models = shifts.map((shift) => weightedSum([mixtures[stream].means, shift[stream]], weights));
    const scores = scoreMeans(mixtures[stream], models, frames[stream]);
    release(models);
    return scores;
  });
}
