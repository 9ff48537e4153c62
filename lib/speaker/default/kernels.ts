import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix } from '../../runtime/arrays.js';

// native/dsp/band_frames.h and native/model/state_path.h have the equations. `bands` is a log filterbank, of which the
// first `width` columns are read.

export interface BandActivity {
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

/** A state for each frame, from gains (frames × states). From one frame to the next, the state moves on by 0 to 3. */
export const bestStatePath =
  nativeRoutine<(gains: Matrix, penalties: { step: number; end: number }) => Int32Array>('bestStatePath');
