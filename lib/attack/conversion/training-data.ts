import { VoxproofError } from '../../runtime/error.js';
import { reversed } from '../alignment.js';
import type { ConversionAttack, ParallelUtterance, Spoofer } from '../attack.js';

const FRAMES_PER_SECOND = 200;

// The least that a verifier takes for speech. A conversion trained on so little is poor, but it can be measured.
const MIN_TRAINING_SECONDS = 0.1;

function alignedSeconds(parallel: ParallelUtterance[]): number {
  return parallel.reduce((pairs, { alignment }) => pairs + alignment.source.length, 0) / FRAMES_PER_SECOND;
}

/** The utterances in which both speakers speak. Throws if they are too little to train on. */
export function usableUtterances(parallel: ParallelUtterance[]): ParallelUtterance[] {
  const seconds = alignedSeconds(parallel);
  if (seconds < MIN_TRAINING_SECONDS) {
    throw new VoxproofError(
      'UNUSABLE_SPEECH',
      `Voice conversion needs ${MIN_TRAINING_SECONDS} s of speech from both speakers, and the parallel recordings hold ${seconds} s`,
    );
  }
  return parallel.filter(({ alignment }) => alignment.source.length > 0);
}

/** About one for each second of aligned speech, as a power of two from 4 to 32. */
export function gaussiansFor(parallel: ParallelUtterance[]): number {
  return Math.min(32, Math.max(4, 2 ** Math.round(Math.log2(alignedSeconds(parallel)))));
}

/** Calls `spooferFor` with the utterances as they are, and then with the speakers' roles swapped. */
export function bothWays(
  parallel: ParallelUtterance[],
  spooferFor: (oriented: ParallelUtterance[], reverse: boolean) => Spoofer,
): ReturnType<ConversionAttack['prepare']> {
  const swapped = parallel.map(({ source, target, alignment }) => ({
    source: target,
    target: source,
    alignment: reversed(alignment),
  }));
  return { forward: spooferFor(parallel, false), backward: spooferFor(swapped, true) };
}
