import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix } from '../../runtime/arrays.js';

// native/dsp/band_frames.h, native/vocoder/cycles.h and native/model/path_matches.h have the equations. `bands` is a log
// filterbank, of which the first `width` columns are read.

export interface BandActivity {
  /** For each frame: its power less the noise, in dB. */
  energy: Float32Array;
  /** For each frame: the mean over bands of power / noise, in dB. */
  overNoise: Float32Array;
}

export interface BandContexts {
  /** For each band: its mean log power over the frames. */
  spectrum: Float32Array;
  /** frames × (kernels · width): each band, centred, then filtered along time by each kernel. */
  contexts: Matrix;
}

export interface ContextOptions {
  /** Added to every power, as a share of a typical band's mean. */
  floor: number;
  /** The share of the mean spectrum's shape that centring leaves in. */
  keptMean: number;
}

/** Three descriptions of the same frames, a row each, of length 1. */
export interface Frames {
  sounds: Matrix;
  voice: Matrix;
  bends: Matrix;
}

export interface FrameMatch {
  /** The mean distance between the sounds along their warping path. */
  distance: number;
  /** The mean cosine of the bends along that path. */
  bendCosine: number;
  /** For each frame of that side: the highest cosine of its voice with a frame near its place on the path. */
  first: Float32Array;
  second: Float32Array;
}

export const bandActivity = nativeRoutine<(bands: Matrix, width: number) => BandActivity>('bandActivity');

export const bandContexts =
  nativeRoutine<
    (bands: Matrix, width: number, frames: Int32Array, kernels: Matrix, options: ContextOptions) => BandContexts
  >('bandContexts');

export const BEND_FEATURES = 21;

/** Each has a row or a value for each centre. */
export interface Harmonics {
  /** How the lowest harmonics differ from their neighbours in phase and amplitude. */
  bends: Matrix;
  /** 1 for a sound that repeats exactly, and about 0.2 for noise. */
  periodicities: Float32Array;
}

/** Of 8 kHz samples. */
export const harmonicBends = nativeRoutine<(samples: Float32Array, centres: Int32Array) => Harmonics>('harmonicBends');

/** Scales each row to length 1, in place, and gives the lengths that they had. */
export const normaliseRows = nativeRoutine<(frames: Matrix) => Float32Array>('normaliseRows');

/** Aligns two sayings by their sounds, then compares their voices up to `reach` frames to either side of the path. */
export const matchFrames = nativeRoutine<(first: Frames, second: Frames, reach: number) => FrameMatch>('matchFrames');
