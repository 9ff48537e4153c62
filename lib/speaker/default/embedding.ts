import { affineTransform } from '../../dsp/index.js';
import type { Matrix } from '../../runtime/arrays.js';
import { contextsOf, type Bandwidth, type Features } from './front-end.js';
import { asRow, normaliseRows } from './vectors.js';

export const FRAME_DIMENSIONS = 64;
export const SPECTRUM_DIMENSIONS = 40;

export interface Projection {
  /** inputs × dimensions */
  weights: Matrix;
  bias: Float32Array;
}

/** The directions in which takes of one phrase by one speaker agree, whatever the room and the microphone. */
export interface Space {
  frames: Projection;
  spectrum: Projection;
}

export interface Embedding {
  /** frames × FRAME_DIMENSIONS, each of length 1. */
  frames: Matrix;
  /** How distinct each frame was before that scaling, as a logarithm. Noise and reverberation lower it. */
  clarity: Float32Array;
  /** The mean spectrum, which the frames leave out: 1 × SPECTRUM_DIMENSIONS, of length 1. */
  spectrum: Matrix;
}

export function embed(space: Space, features: Features, bandwidth: Bandwidth): Embedding {
  const described = contextsOf(features, bandwidth);
  const frames = affineTransform(described.contexts, space.frames.weights, space.frames.bias);
  const clarity = normaliseRows(frames).map((length) => Math.log((length * length) / frames.cols + 0.01));
  const spectrum = affineTransform(spectrumShape(described.spectrum), space.spectrum.weights, space.spectrum.bias);
  normaliseRows(spectrum);
  return { frames, clarity, spectrum };
}

/** Without its level, so that gain changes nothing. */
export function spectrumShape(spectrum: Float32Array): Matrix {
  const level = spectrum.reduce((sum, value) => sum + value) / spectrum.length;
  return asRow(spectrum.map((value) => value - level));
}
