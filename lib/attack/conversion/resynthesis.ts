import type { Matrix } from '../../runtime/arrays.js';
import type { ParallelUtterance, Spoofer, VocoderFrames, VocoderName } from '../attack.js';
import { synthesise } from '../vocoder.js';
import { trainPitchMap } from './pitch.js';
import { withShape } from './shape.js';

/** The target's spectral shape (frames × 30) for each frame of one of the source's recordings. */
export type ShapeMap = (recording: VocoderFrames, survey?: Int32Array) => Matrix;

/** Converts the spectrum and the pitch, leaves level and timing alone, and makes a waveform with the vocoder. */
export function resynthesising(shapeMap: ShapeMap, parallel: ParallelUtterance[], vocoder: VocoderName): Spoofer {
  const pitchMap = trainPitchMap(
    parallel.map(({ source }) => source),
    parallel.map(({ target }) => target),
  );
  return async (batch) => {
    const converted = (await batch.frames()).map((recording, i) => ({
      ...recording,
      melCepstrum: withShape(recording.melCepstrum, shapeMap(recording, batch.surveys?.[i])),
      f0: pitchMap(recording.f0),
    }));
    return synthesise(converted, vocoder, batch.seeds).map((audio, i) => ({
      audio,
      melCepstrum: converted[i].melCepstrum,
    }));
  };
}
