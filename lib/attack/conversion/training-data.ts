import { joinRows } from '../../dsp/index.js';
import { stackRows, type Matrix } from '../../runtime/arrays.js';
import { VoxproofError } from '../../runtime/error.js';
import type { ParallelUtterance } from '../attack.js';

export const FRAMES_PER_SECOND = 200;

// With less, there are fewer frames than a JD-GMM has dimensions.
const MIN_TRAINING_SECONDS = 0.3;

/** The utterances in which both speakers speak. Throws if they are too little to train on. */
export function usableUtterances(parallel: ParallelUtterance[]): ParallelUtterance[] {
  const seconds = parallel.reduce((pairs, { alignment }) => pairs + alignment.source.length, 0) / FRAMES_PER_SECOND;
  if (seconds < MIN_TRAINING_SECONDS) {
    throw new VoxproofError(
      'UNUSABLE_SPEECH',
      `Voice conversion needs ${MIN_TRAINING_SECONDS} s of speech from both speakers, and the parallel recordings hold ${seconds} s`,
    );
  }
  return parallel.filter(({ alignment }) => alignment.source.length > 0);
}

/** A row for each aligned pair: the source's features, then the target's. */
export function jointFrames(parallel: ParallelUtterance[], featuresOf: (melCepstrum: Matrix) => Matrix): Matrix {
  return stackRows(
    parallel.map(({ source, target, alignment }) =>
      joinRows(featuresOf(source.melCepstrum), alignment.source, featuresOf(target.melCepstrum), alignment.target),
    ),
  );
}
