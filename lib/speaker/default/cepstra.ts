import { affineTransform } from '../../dsp/index.js';
import { zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';
import { BAND_COUNTS, byBandwidth, contextsOf, KERNEL_COUNT, type Bandwidth, type Speech } from './front-end.js';

const CEPSTRA = 25;
export const CEPSTRAL_DIMENSIONS = KERNEL_COUNT * CEPSTRA;
export const SOUND_CEPSTRA = 13;
export const SOUND_DIMENSIONS = 2 * SOUND_CEPSTRA;
/** These make each column vary about as much. */
const LEVEL_WEIGHT = 0.35;
const SLOPE_WEIGHT = 2.5;

/** Turns contexts into `count` cepstra for each kernel that has a weight. */
function cosineBasis(bands: number, count: number, kernelWeights: readonly number[]): Matrix {
  const basis = zeroMatrix(KERNEL_COUNT * bands, kernelWeights.length * count);
  kernelWeights.forEach((kernelWeight, kernel) => {
    for (let band = 0; band < bands; band++) {
      for (let order = 0; order < count; order++) {
        const cosine = Math.sqrt(order) * Math.cos((Math.PI * order * (band + 0.5)) / bands);
        const weight = (kernelWeight * (order === 0 ? LEVEL_WEIGHT : cosine)) / bands;
        basis.data[(kernel * bands + band) * basis.cols + kernel * count + order] = weight;
      }
    }
  });
  return basis;
}

const BASES = byBandwidth((bandwidth) => ({
  cepstra: cosineBasis(BAND_COUNTS.mel[bandwidth], CEPSTRA, [1, 1, 1]),
  sounds: cosineBasis(BAND_COUNTS.mel[bandwidth], SOUND_CEPSTRA, [1, SLOPE_WEIGHT]),
}));

export interface Cepstra {
  /** Less their mean, with their slopes and curvatures. */
  cepstra: Matrix;
  /** The lowest of them and their slopes, which tell what is said. */
  sounds: Matrix;
}

/** These need no model. */
export function cepstraOf(features: Speech, bandwidth: Bandwidth): Cepstra {
  const { contexts } = contextsOf(features, 'mel', bandwidth);
  const { cepstra, sounds } = BASES[bandwidth];
  const result = { cepstra: affineTransform(contexts, cepstra), sounds: affineTransform(contexts, sounds) };
  release(contexts.data);
  return result;
}
