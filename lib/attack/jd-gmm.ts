import { convertFrames, joinRows, prepareMapping, trainFullGmm } from '../dsp/index.js';
import { stackRows, type Matrix } from '../runtime/arrays.js';
import type { AttackSettings, ConversionAttack, ParallelUtterance } from './attack.js';
import { resynthesising } from './conversion/resynthesis.js';
import { shapeOf } from './conversion/shape.js';
import { bothWays, gaussiansFor, usableUtterances } from './conversion/training-data.js';

/** The weight of the pooled covariance in each Gaussian's, in frames. */
const SHRINKAGE = 3000;

/** pairs × 60: the source's shape, then the target's. */
function jointFrames({ source, target, alignment }: ParallelUtterance): Matrix {
  return joinRows(shapeOf(source.melCepstrum), alignment.source, shapeOf(target.melCepstrum), alignment.target);
}

/** Maps each frame to its expected value under a GMM of the two speakers' aligned frames. */
export function jdGmmAttack({ vocoder, shrinkCovariances }: AttackSettings): ConversionAttack {
  return {
    kind: 'conversion',
    prepare(utterances, seed) {
      const parallel = usableUtterances(utterances);
      const joint = trainFullGmm(stackRows(parallel.map(jointFrames)), {
        gaussians: gaussiansFor(parallel),
        shrinkage: shrinkCovariances ? SHRINKAGE : 0,
        seed,
      });
      return bothWays(parallel, (oriented, reverse) => {
        const mapping = prepareMapping(joint, { reverse });
        return resynthesising(({ melCepstrum }) => convertFrames(mapping, shapeOf(melCepstrum)), oriented, vocoder);
      });
    },
  };
}
