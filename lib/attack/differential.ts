import { gatherRows, mlsaFilter, weightedSum } from '../dsp/index.js';
import { rowRange, type Matrix } from '../runtime/arrays.js';
import type { ConversionAttack, Spoofer } from './attack.js';
import { consuming, consumingAll } from './conversion/intermediates.js';
import { convertedMelCepstrum, type ShapeMap } from './conversion/shape.js';
import { trajectoryAttack } from './conversion/trajectory-map.js';
import { withinFullScale } from './level.js';

/** Over five frames. What changes faster is the fine detail of natural speech, which the filter should leave in. */
const SMOOTHING = Float32Array.of(1, 2, 3, 2, 1).map((weight) => weight / 9);
const REACH = (SMOOTHING.length - 1) / 2;
const DIFFERENCE = Float32Array.of(1, -1);

/** Along time. The end frames repeat. */
function smoothed(frames: Matrix): Matrix {
  if (frames.rows === 0) return { ...frames, data: new Float32Array() };
  const rows = new Int32Array(frames.rows + 2 * REACH).map((_, t) => Math.min(frames.rows - 1, Math.max(0, t - REACH)));
  return consuming(gatherRows(frames, rows), (padded) =>
    weightedSum(
      Array.from(SMOOTHING, (_, lag) => rowRange(padded, lag, lag + frames.rows)),
      SMOOTHING,
    ),
  );
}

function filtering(shapeMap: ShapeMap): Spoofer {
  return async (batch) => {
    const [originals, recordings] = [await batch.audio(), await batch.frames()];
    const converted = recordings.map((recording) => convertedMelCepstrum(shapeMap, recording));
    const differences = recordings.map(({ melCepstrum }, i) =>
      consuming(weightedSum([converted[i], melCepstrum], DIFFERENCE), smoothed),
    );
    return consumingAll(differences, (filters) => mlsaFilter(originals, filters)).map(({ samples, sampleRate }, i) => ({
      audio: { samples: withinFullScale(samples), sampleRate },
      melCepstrum: converted[i],
    }));
  };
}

/** Filters the impostor's own waveform toward the converted spectrum. With no vocoder, its pitch and phase stay natural. */
export function differentialAttack(): ConversionAttack {
  return trajectoryAttack(filtering);
}
