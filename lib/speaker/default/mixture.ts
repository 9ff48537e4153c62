import { adaptMeans, affineTransform, scoreMeans, type DiagonalGmm } from '../../dsp/index.js';
import { stackRows, zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';
import { BAND_COUNTS, byBandwidth, contextsOf, cosineBasis, type Bandwidth, type Features } from './front-end.js';

// A Gaussian mixture over plain cepstra. It is weaker than the views, but it needs no alignment and fails elsewhere.

export const GAUSSIANS = 128;
const CEPSTRA = 25;
export const CEPSTRAL_DIMENSIONS = 3 * CEPSTRA;
const RELEVANCE = 4;

const BASES = byBandwidth((bandwidth) => cosineBasis(BAND_COUNTS.mel[bandwidth], [CEPSTRA, CEPSTRA, CEPSTRA]));

/** Speech frames × CEPSTRAL_DIMENSIONS, less their mean. */
export function cepstraOf(features: Features, bandwidth: Bandwidth): Matrix {
  const { contexts } = contextsOf(features, 'mel', bandwidth);
  const cepstra = affineTransform(contexts, BASES[bandwidth]);
  release(contexts.data);
  return cepstra;
}

/** How far the takes move each of the background's means, in standard deviations. */
export function meanShifts(background: DiagonalGmm, takes: readonly Matrix[]): Float32Array {
  const { means, variances } = background;
  const adapted = adaptMeans(background, stackRows(takes), RELEVANCE);
  return adapted.data.map((mean, i) => (mean - means.data[i]) / Math.sqrt(variances.data[i]));
}

/** The mean log-likelihood ratio of a frame, for the shifted mixture against the background. */
export function mixtureScore(background: DiagonalGmm, shifts: Float32Array, cepstra: Matrix): number {
  const [means, variances] = [background.means.data, background.variances.data];
  const adapted = zeroMatrix(GAUSSIANS, CEPSTRAL_DIMENSIONS);
  for (let i = 0; i < shifts.length; i++) adapted.data[i] = means[i] + shifts[i] * Math.sqrt(variances[i]);
  return scoreMeans(background, [adapted], cepstra)[0];
}
