import { adaptMeans, affineTransform, gatherRows, scoreMeans, type DiagonalGmm } from '../../dsp/index.js';
import { rowRange, stackRows, zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';
import {
  BAND_COUNTS,
  byBandwidth,
  contextsOf,
  cosineBasis,
  viewFrames,
  type Bandwidth,
  type Features,
} from './front-end.js';
import { normaliseRows } from './vectors.js';

// A Gaussian mixture over plain cepstra. It is weaker than the views, but it needs no alignment and fails elsewhere.

export const GAUSSIANS = 128;
const CEPSTRA = 25;
export const CEPSTRAL_DIMENSIONS = 3 * CEPSTRA;
const SOUND_CEPSTRA = 13;
export const SOUND_DIMENSIONS = 2 * SOUND_CEPSTRA;
const RELEVANCE = 4;
const TOP_GAUSSIANS = 12;

const BASES = byBandwidth((bandwidth) => cosineBasis(BAND_COUNTS.mel[bandwidth], [CEPSTRA, CEPSTRA, CEPSTRA]));

/** Speech frames × CEPSTRAL_DIMENSIONS, less their mean. */
export function cepstraOf(features: Features, bandwidth: Bandwidth): Matrix {
  const { contexts } = contextsOf(features, 'mel', bandwidth);
  const cepstra = affineTransform(contexts, BASES[bandwidth]);
  release(contexts.data);
  return cepstra;
}

/** The lowest cepstra and their deltas, weighted so that each varies about as much. */
const TO_SOUNDS = zeroMatrix(CEPSTRAL_DIMENSIONS, SOUND_DIMENSIONS);
for (let order = 0; order < SOUND_CEPSTRA; order++) {
  const weight = Math.sqrt(Math.max(order, 1));
  TO_SOUNDS.data[order * SOUND_DIMENSIONS + order] = weight;
  TO_SOUNDS.data[(CEPSTRA + order) * SOUND_DIMENSIONS + SOUND_CEPSTRA + order] = 3 * weight;
}

/** For each frame of the views, a direction that tells speech sounds apart, which their projections play down. */
export function soundsOf(cepstra: Matrix): Matrix {
  const frames = viewFrames(new Int32Array(cepstra.rows).map((_, row) => row));
  const sounds = gatherRows(affineTransform(cepstra, TO_SOUNDS), frames);
  normaliseRows(sounds);
  return sounds;
}

/** A shift of 1 is this many standard deviations, which few means move by. */
const SHIFT_UNIT = 4;

const shiftUnits = ({ variances }: DiagonalGmm): Float32Array => {
  const units = new Float32Array(variances.data);
  for (let i = 0; i < units.length; i++) units[i] = SHIFT_UNIT * Math.sqrt(units[i]);
  return units;
};

/** How far the takes move each of the background's means. */
export function meanShifts(background: DiagonalGmm, takes: readonly Matrix[]): Float32Array {
  const units = shiftUnits(background);
  const adapted = adaptMeans(background, stackRows(takes), RELEVANCE);
  return adapted.data.map((mean, i) => (mean - background.means.data[i]) / units[i]);
}

/** The mean log-likelihood ratio of a frame, for each shifted mixture against the background. */
export function mixtureScores(background: DiagonalGmm, shifts: readonly Float32Array[], cepstra: Matrix): Float64Array {
  const [means, units] = [background.means.data, shiftUnits(background)];
  const adapted = zeroMatrix(shifts.length * GAUSSIANS, CEPSTRAL_DIMENSIONS);
  const models = shifts.map((shift, index) => {
    const model = rowRange(adapted, index * GAUSSIANS, (index + 1) * GAUSSIANS);
    const { data } = model;
    for (let i = 0; i < data.length; i++) data[i] = means[i] + shift[i] * units[i];
    return model;
  });
  const scores = scoreMeans(background, models, cepstra, { topGaussians: TOP_GAUSSIANS });
  release(adapted.data, units);
  return scores;
}
