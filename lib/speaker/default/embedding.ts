import { affineTransform, type DiagonalGmm } from '../../dsp/index.js';
import type { Matrix } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';
import { BAND_COUNTS, byView, CONTEXT_KERNELS, contextsOf } from './front-end.js';
import type { Bandwidth, Features, View } from './front-end.js';
import { cepstraOf, soundsOf } from './mixture.js';
import { asRow, mean, normaliseRows } from './vectors.js';

/** A view gives two things to compare: its frames, and the mean spectrum that was taken out of them. */
export type Part = 'frames' | 'spectrum';

export const PARTS: readonly Part[] = ['frames', 'spectrum'];

export const DIMENSIONS: Record<View, Record<Part, number>> = {
  fine: { frames: 64, spectrum: 40 },
  envelope: { frames: 24, spectrum: 16 },
};

export interface Projection {
  /** inputs × dimensions */
  weights: Matrix;
  bias: Float32Array;
}

export type ByPart<Value> = Record<View, Record<Part, Value>>;

/** The directions in which takes of one phrase by one speaker agree, whatever the room and the microphone. */
export type Projections = ByPart<Projection>;

export interface Space extends Projections {
  background: DiagonalGmm;
}

export interface ViewEmbedding {
  /** frames × dimensions, each of length 1. */
  frames: Matrix;
  /** How distinct each frame was before that scaling, as a logarithm. Noise and reverberation lower it. */
  clarity: Float32Array;
  /** 1 × dimensions, of length 1. */
  spectrum: Matrix;
}

export interface Embedding extends Record<View, ViewEmbedding> {
  cepstra: Matrix;
  sounds: Matrix;
}

export function byPart<Value>(make: (view: View, part: Part) => Value): ByPart<Value> {
  return byView((view) => ({ frames: make(view, 'frames'), spectrum: make(view, 'spectrum') }));
}

export function inputCount(view: View, part: Part, bandwidth: Bandwidth): number {
  return BAND_COUNTS[view][bandwidth] * (part === 'frames' ? CONTEXT_KERNELS.rows : 1);
}

/** What the projections take. The spectrum loses its level, so that gain changes nothing. */
export function inputsOf(features: Features, view: View, bandwidth: Bandwidth): Record<Part, Matrix> {
  const { contexts, spectrum } = contextsOf(features, view, bandwidth);
  const level = mean(spectrum);
  return { frames: contexts, spectrum: asRow(spectrum.map((value) => value - level)) };
}

export function embed(space: Space, features: Features, bandwidth: Bandwidth): Embedding {
  const views = byView((view) => {
    const inputs = inputsOf(features, view, bandwidth);
    const [frames, spectrum] = PARTS.map((part) =>
      affineTransform(inputs[part], space[view][part].weights, space[view][part].bias),
    );
    release(inputs.frames.data);
    normaliseRows(spectrum);
    const clarity = normaliseRows(frames).map((length) => Math.log((length * length) / frames.cols + 0.01));
    return { frames, clarity, spectrum };
  });
  const cepstra = cepstraOf(features, bandwidth);
  return { ...views, cepstra, sounds: soundsOf(cepstra) };
}
