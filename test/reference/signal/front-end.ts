import type { Normalisation, SpeechFeatureOptions } from '../../../lib/dsp/signal/feature-options.js';
import { zeroMatrix, type Matrix, type Waveform } from '../../../lib/runtime/arrays.js';
import { frameEnergy, mfcc, settingsOf } from './spectral-features.js';

function slope({ data, rows, cols }: Matrix, t: number, col: number) {
  const near = data[Math.min(t + 1, rows - 1) * cols + col] - data[Math.max(t - 1, 0) * cols + col];
  const far = data[Math.min(t + 2, rows - 1) * cols + col] - data[Math.max(t - 2, 0) * cols + col];
  return (near + 2 * far) / 10;
}

function columnMean({ data, rows, cols }: Matrix, col: number) {
  let sum = 0;
  for (let t = 0; t < rows; t++) sum += data[t * cols + col];
  return sum / rows;
}

export function appendDeltas({ data, rows, cols }: Matrix, order = 2) {
  const output = zeroMatrix(rows, cols * (1 + order));
  for (let col = 0; col < output.cols; col++) {
    for (let t = 0; t < rows; t++) {
      output.data[t * output.cols + col] = col < cols ? data[t * cols + col] : slope(output, t, col - cols);
    }
  }
  return output;
}

export function rasta(features: Matrix) {
  const { data, rows, cols } = features;
  const output = zeroMatrix(rows, cols);
  for (let col = 0; col < cols; col++) {
    let state = data[col] - columnMean(features, col);
    for (let t = 0; t < rows; t++) output.data[t * cols + col] = state = 0.98 * state + slope(features, t, col);
  }
  return output;
}

export function cmvn(features: Matrix, normalisation: Normalisation = 'mean-variance') {
  if (normalisation === 'none') return features;
  const { data, rows, cols } = features;
  const output = zeroMatrix(rows, cols);
  for (let col = 0; col < cols; col++) {
    const mean = columnMean(features, col);
    let squares = 0;
    for (let t = 0; t < rows; t++) squares += (data[t * cols + col] - mean) ** 2;
    const scale = normalisation === 'mean' || squares === 0 ? 1 : Math.sqrt(rows / squares);
    for (let t = 0; t < rows; t++) output.data[t * cols + col] = (data[t * cols + col] - mean) * scale;
  }
  return output;
}

export function selectFrames({ data, rows, cols }: Matrix, mask: Uint8Array) {
  const output = zeroMatrix(mask.filter(Boolean).length, cols);
  for (let t = 0, next = 0; t < rows; t++) {
    if (mask[t]) for (let col = 0; col < cols; col++) output.data[next++] = data[t * cols + col];
  }
  return output;
}

/** For a recording that has speech and no digital silence. */
export function speechFeatures(waveform: Waveform, options?: SpeechFeatureOptions) {
  const settings = settingsOf(options);
  const energy = frameEnergy(waveform, options);
  const sorted = energy.toSorted();
  const floor = sorted[Math.floor(sorted.length / 10)];
  const threshold = Math.max(sorted[sorted.length - 1] - settings.rangeDb, floor + settings.overFloorDb);
  const speech = Uint8Array.from(energy, (level) => Number(level >= threshold));
  const cepstra = mfcc(waveform, options);
  const extended = appendDeltas(settings.rasta ? rasta(cepstra) : cepstra, settings.deltas);
  return { features: cmvn(selectFrames(extended, speech), settings.normalisation), speech };
}
