import { replaceColumns, selectColumns } from '../../dsp/index.js';
import type { Matrix } from '../../runtime/arrays.js';
import { WITHOUT_C0 } from '../alignment.js';
import type { VocoderFrames } from '../attack.js';
import { consuming } from './intermediates.js';

/** The target's spectral shape (frames × 30) for each frame of one of the source's recordings, in a new matrix. */
export type ShapeMap = (recording: VocoderFrames, survey?: Int32Array) => Matrix;

/** frames × 30: the mel-cepstrum without c0, which is its level. */
export function shapeOf(melCepstrum: Matrix): Matrix {
  return selectColumns(melCepstrum, WITHOUT_C0);
}

/** frames × 31: the recording's own c0, then the mapped shape. */
export function convertedMelCepstrum(shapeMap: ShapeMap, recording: VocoderFrames, survey?: Int32Array): Matrix {
  return consuming(shapeMap(recording, survey), (shape) => replaceColumns(recording.melCepstrum, shape, WITHOUT_C0));
}
