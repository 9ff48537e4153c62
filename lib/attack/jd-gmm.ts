import { convertFrames, prepareMapping, trainFullGmm, type GmmMapping } from '../dsp/index.js';
import { swapped } from './alignment.js';
import type { AttackSettings, ConversionAttack } from './attack.js';
import { resynthesising, type ShapeMap } from './conversion/resynthesis.js';
import { shapeOf } from './conversion/shape.js';
import { FRAMES_PER_SECOND, jointFrames, usableUtterances } from './conversion/training-data.js';

/** The weight of the pooled covariance in each Gaussian's, in frames. */
const SHRINKAGE = 3000;

/** About one for each second of aligned speech, as a power of two from 4 to 32. */
export function gaussiansFor(alignedFrames: number): number {
  return Math.min(32, Math.max(4, 2 ** Math.round(Math.log2(alignedFrames / FRAMES_PER_SECOND))));
}

function frameByFrame(mapping: GmmMapping): ShapeMap {
  return ({ melCepstrum }) => convertFrames(mapping, shapeOf(melCepstrum));
}

/** Maps each frame to its expected value under a GMM of the two speakers' aligned frames. */
export function jdGmmAttack({ vocoder, shrinkCovariances }: AttackSettings): ConversionAttack {
  return {
    kind: 'conversion',
    prepare(utterances, seed) {
      const parallel = usableUtterances(utterances);
      const frames = jointFrames(parallel, shapeOf);
      const joint = trainFullGmm(frames, {
        gaussians: gaussiansFor(frames.rows),
        shrinkage: shrinkCovariances ? SHRINKAGE : 0,
        seed,
      });
      return {
        forward: resynthesising(frameByFrame(prepareMapping(joint)), parallel, vocoder),
        backward: resynthesising(frameByFrame(prepareMapping(joint, { reverse: true })), swapped(parallel), vocoder),
      };
    },
  };
}
