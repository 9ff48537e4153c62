import { mlsaFilter } from '../dsp/index.js';
import { zeroMatrix, type Matrix } from '../runtime/arrays.js';
import type { ConversionAttack, Spoofer } from './attack.js';
import { withShape, type ShapeMap } from './conversion/shape.js';
import { trajectoryAttack } from './conversion/trajectory-map.js';
import { withinFullScale } from './level.js';

/** Over five frames. What changes faster is the fine detail of natural speech, which the filter should leave in. */
const SMOOTHING = [1, 2, 3, 2, 1].map((weight) => weight / 9);
const REACH = (SMOOTHING.length - 1) / 2;

function smoothedDifference(converted: Matrix, { data, rows, cols }: Matrix): Matrix {
  const difference = zeroMatrix(rows, cols);
  for (let t = 0; t < rows; t++) {
    for (let lag = -REACH; lag <= REACH; lag++) {
      const weight = SMOOTHING[lag + REACH];
      const row = Math.min(rows - 1, Math.max(0, t + lag)) * cols;
      for (let d = 0; d < cols; d++)
        difference.data[t * cols + d] += weight * (converted.data[row + d] - data[row + d]);
    }
  }
  return difference;
}

function filtering(shapeMap: ShapeMap): Spoofer {
  return async (batch) => {
    const recordings = await batch.frames();
    const converted = recordings.map((recording) => withShape(recording.melCepstrum, shapeMap(recording)));
    const filters = recordings.map(({ melCepstrum }, i) => smoothedDifference(converted[i], melCepstrum));
    return mlsaFilter(await batch.audio(), filters).map(({ samples, sampleRate }, i) => ({
      audio: { samples: withinFullScale(samples), sampleRate },
      melCepstrum: converted[i],
    }));
  };
}

/** Filters the impostor's own waveform toward the converted spectrum. With no vocoder, its pitch and phase stay natural. */
export function differentialAttack(): ConversionAttack {
  return trajectoryAttack(filtering);
}
