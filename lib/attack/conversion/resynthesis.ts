import type { ParallelUtterance, Spoofer, VocoderName } from '../attack.js';
import { synthesise } from '../vocoder.js';
import { trainPitchMap } from './pitch.js';
import { convertedMelCepstrum, type ShapeMap } from './shape.js';

/** Converts the spectrum and the pitch, leaves level and timing alone, and makes a waveform with the vocoder. */
export function resynthesising(shapeMap: ShapeMap, parallel: ParallelUtterance[], vocoder: VocoderName): Spoofer {
  const pitchMap = trainPitchMap(
    parallel.map(({ source }) => source),
    parallel.map(({ target }) => target),
  );
  return async (batch) => {
    const converted = (await batch.frames()).map((recording, i) => ({
      ...recording,
      melCepstrum: convertedMelCepstrum(shapeMap, recording, batch.surveys?.[i]),
      f0: pitchMap(recording.f0),
    }));
    return synthesise(converted, vocoder, batch.seeds).map((audio, i) => ({
      audio,
      melCepstrum: converted[i].melCepstrum,
    }));
  };
}
