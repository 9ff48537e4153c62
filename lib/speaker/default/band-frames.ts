import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix } from '../../runtime/arrays.js';

// Both routines read the first `width` columns of a log filterbank. native/dsp/band_frames.h has their equations.

export interface BandActivity {
  /** For each band: its log power in the quietest frames. */
  noise: Float32Array;
  /** For each frame: its power less the noise, in dB. */
  energy: Float32Array;
  /** For each frame: the mean over bands of power / noise, in dB. */
  overNoise: Float32Array;
}

export interface BandContexts {
  /** For each band: its mean log power over the frames. */
  spectrum: Float32Array;
  /** frames × (kernels · width): each band less that mean, filtered along time by each kernel. */
  contexts: Matrix;
}

export const bandActivity = nativeRoutine<(bands: Matrix, width: number) => BandActivity>('bandActivity');

export const bandContexts =
  nativeRoutine<(bands: Matrix, width: number, frames: Int32Array, kernels: Matrix, floor: number) => BandContexts>(
    'bandContexts',
  );
