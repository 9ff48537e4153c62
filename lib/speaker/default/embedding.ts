import { affineTransform } from '../../dsp/index.js';
import type { Matrix } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';
import { CEPSTRAL_DIMENSIONS, cepstraOf } from './cepstra.js';
import { BAND_COUNTS, contextsOf, KERNEL_COUNT, type Bandwidth, type Features, type View } from './front-end.js';
import { BEND_FEATURES, normaliseRows, type Frames } from './kernels.js';
import type { Stream } from './mixture.js';
import { mean } from './vectors.js';

/** What is projected. */
export type Source = View | 'bends';

export const SOURCES: readonly Source[] = ['fine', 'envelope', 'bends'];

export const DIMENSIONS: Record<Source | Stream, Record<Bandwidth, number>> = {
  fine: { wide: 64, narrow: 64 },
  envelope: { wide: 64, narrow: 36 },
  bends: { wide: 16, narrow: 16 },
  cepstra: { wide: CEPSTRAL_DIMENSIONS, narrow: CEPSTRAL_DIMENSIONS },
};

export interface Projection {
  /** inputs × dimensions */
  weights: Matrix;
  bias: Float32Array;
}

/** The directions in which takes of one phrase by one speaker agree, whatever the room and the microphone. */
export type Projections = Record<Source, Projection>;

export type Clarity = Record<'voice' | 'sounds', number>;

/** `voice` is the fine view. Each matrix has a row for each frame, of length 1 but for the cepstra. */
export interface Embedding extends Frames, Record<Stream, Matrix> {
  /** How distinct the frames were before that scaling, as a mean logarithm. Noise and reverberation lower it. */
  clarity: Clarity;
}

export function bySource<Value>(make: (source: Source) => Value): Record<Source, Value> {
  return { fine: make('fine'), envelope: make('envelope'), bends: make('bends') };
}

export function inputCount(source: Source, bandwidth: Bandwidth): number {
  return source === 'bends' ? BEND_FEATURES : KERNEL_COUNT * BAND_COUNTS[source][bandwidth];
}

export function inputsOf(features: Features, source: Source, bandwidth: Bandwidth): Matrix {
  return source === 'bends' ? features.bends : contextsOf(features, source, bandwidth).contexts;
}

/** Scales the frames to length 1, and gives their clarity. */
function normalise(frames: Matrix): number {
  return mean(normaliseRows(frames).map((length) => Math.log((length * length) / frames.cols + 1e-3)));
}

export function embed(projections: Projections, features: Features, bandwidth: Bandwidth): Embedding {
  const {
    fine: voice,
    envelope,
    bends,
  } = bySource((source) => {
    const inputs = inputsOf(features, source, bandwidth);
    const frames = affineTransform(inputs, projections[source].weights, projections[source].bias);
    if (inputs !== features.bends) release(inputs.data);
    return frames;
  });
  const { cepstra, sounds } = cepstraOf(features, bandwidth);
  normaliseRows(envelope);
  normaliseRows(bends);
  return { voice, envelope, bends, cepstra, sounds, clarity: { voice: normalise(voice), sounds: normalise(sounds) } };
}
