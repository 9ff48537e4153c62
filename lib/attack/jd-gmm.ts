import { convertFrames, joinRows, prepareMapping, trainFullGmm, type GmmMapping } from '../dsp/index.js';
import { stackRows, type Matrix } from '../runtime/arrays.js';
import type { AttackSettings, ConversionAttack, ParallelUtterance } from './attack.js';
import { consuming, consumingAll } from './conversion/intermediates.js';
import { resynthesising } from './conversion/resynthesis.js';
import { shapeOf, type ShapeMap } from './conversion/shape.js';
import { bothWays, gaussiansFor, usableUtterances } from './conversion/training-data.js';

/** The weight of the pooled covariance in each Gaussian's, in frames. */
const SHRINKAGE = 3000;

/** pairs × 60: the source's shape, then the target's. */
function jointFrames(parallel: ParallelUtterance[]): Matrix {
  const parts = parallel.map(({ source, target, alignment }) =>
    consumingAll([shapeOf(source.melCepstrum), shapeOf(target.melCepstrum)], ([from, to]) =>
      joinRows(from, alignment.source, to, alignment.target),
    ),
  );
  return consumingAll(parts, stackRows);
}

function frameByFrame(mapping: GmmMapping): ShapeMap {
  return ({ melCepstrum }) => consuming(shapeOf(melCepstrum), (shape) => convertFrames(mapping, shape));
}

/** Maps each frame to its expected value under a GMM of the two speakers' aligned frames. */
export function jdGmmAttack({ vocoder, shrinkCovariances }: AttackSettings): ConversionAttack {
  return {
    kind: 'conversion',
    prepare(utterances, seed) {
      const parallel = usableUtterances(utterances);
      const training = { gaussians: gaussiansFor(parallel), shrinkage: shrinkCovariances ? SHRINKAGE : 0, seed };
      const joint = consuming(jointFrames(parallel), (frames) => trainFullGmm(frames, training));
      return bothWays(parallel, (oriented, reverse) =>
        resynthesising(frameByFrame(prepareMapping(joint, { reverse })), oriented, vocoder),
      );
    },
  };
}
