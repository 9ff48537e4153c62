import { withDefaults, type SpeechFeatureOptions } from '../../../lib/dsp/signal/feature-options.js';
import { zeroMatrix, type Matrix, type Waveform } from '../../../lib/runtime/arrays.js';
import { fftSizeFor, RealFft } from './fft.js';

const POWER_FLOOR = 1e-20;

const WINDOWS = {
  hamming: (angle: number) => 0.54 - 0.46 * Math.cos(angle),
  hann: (angle: number) => 0.5 - 0.5 * Math.cos(angle),
  blackman: (angle: number) => 0.42 - 0.5 * Math.cos(angle) + 0.08 * Math.cos(2 * angle),
  rectangular: () => 1,
};

export const settingsOf = (options?: SpeechFeatureOptions) => withDefaults(options) as Required<SpeechFeatureOptions>;

function framing({ samples, sampleRate }: Waveform, options?: SpeechFeatureOptions) {
  const { frameLengthMs, frameShiftMs } = settingsOf(options);
  const length = Math.round((frameLengthMs * sampleRate) / 1000);
  const shift = Math.round((frameShiftMs * sampleRate) / 1000);
  return { length, shift, frames: Math.max(0, Math.floor((samples.length - length) / shift) + 1) };
}

function loadCentred(samples: Float32Array, start: number, length: number, frame: Float64Array) {
  let sum = 0;
  for (let n = 0; n < length; n++) sum += samples[start + n];
  const mean = sum / length;
  for (let n = 0; n < length; n++) frame[n] = samples[start + n] - mean;
}

export function frameEnergy(waveform: Waveform, options?: SpeechFeatureOptions) {
  const { length, shift, frames } = framing(waveform, options);
  const frame = new Float64Array(length);
  return new Float32Array(frames).map((_, t) => {
    loadCentred(waveform.samples, t * shift, length, frame);
    let squares = 0;
    for (let n = 0; n < length; n++) squares += frame[n] * frame[n];
    return 10 * Math.log10(Math.max(squares / length, POWER_FLOOR));
  });
}

export function powerSpectrogram(waveform: Waveform, options?: SpeechFeatureOptions) {
  const { preEmphasis, window } = settingsOf(options);
  const { length, shift, frames } = framing(waveform, options);
  const taper = Float64Array.from({ length }, (_, n) => WINDOWS[window]((2 * Math.PI * n) / (length - 1)));
  const fft = new RealFft(fftSizeFor(length));
  const frame = new Float64Array(fft.size);
  const spectrum = new Float64Array(fft.size + 2);
  const power = zeroMatrix(frames, fft.size / 2 + 1);
  for (let t = 0; t < frames; t++) {
    loadCentred(waveform.samples, t * shift, length, frame);
    for (let n = length - 1; n >= 0; n--) frame[n] = (frame[n] - preEmphasis * frame[n > 0 ? n - 1 : 0]) * taper[n];
    fft.forward(frame, spectrum);
    for (let k = 0; k < power.cols; k++)
      power.data[t * power.cols + k] = spectrum[2 * k] ** 2 + spectrum[2 * k + 1] ** 2;
  }
  return power;
}

/** Each output column is a weighted sum of the input's columns from `first` on. */
function project({ data, rows, cols }: Matrix, bases: { first: number; weights: Float64Array }[]) {
  const output = zeroMatrix(rows, bases.length);
  for (let t = 0; t < rows; t++) {
    for (let k = 0; k < bases.length; k++) {
      const { first, weights } = bases[k];
      let sum = 0;
      for (let i = 0; i < weights.length; i++) sum += weights[i] * data[t * cols + first + i];
      output.data[t * bases.length + k] = sum;
    }
  }
  return output;
}

export function logFilterbank(waveform: Waveform, options?: SpeechFeatureOptions) {
  const nyquist = waveform.sampleRate / 2;
  const { filters, scale, lowHz, highHz = nyquist } = settingsOf(options);
  const warp = (hz: number) => (scale === 'mel' ? 2595 * Math.log10(1 + hz / 700) : hz);
  const power = powerSpectrogram(waveform, options);
  const places = Float64Array.from({ length: power.cols }, (_, k) => warp((k * nyquist) / (power.cols - 1)));
  const spacing = (warp(highHz) - warp(lowHz)) / (filters + 1);
  const triangles = Array.from({ length: filters }, (_, filter) => {
    const centre = warp(lowHz) + (filter + 1) * spacing;
    const heights = places.map((place) => 1 - Math.abs(place - centre) / spacing);
    return { first: heights.findIndex((height) => height > 0), weights: heights.filter((height) => height > 0) };
  });
  const bands = project(power, triangles);
  for (let i = 0; i < bands.data.length; i++) bands.data[i] = Math.log(Math.max(bands.data[i], POWER_FLOOR));
  return bands;
}

export function mfcc(waveform: Waveform, options?: SpeechFeatureOptions) {
  const { filters, cepstra, c0 } = settingsOf(options);
  const cosines = Array.from({ length: cepstra + 1 }, (_, k) => ({
    first: 0,
    weights: new Float64Array(filters).map(
      (_, n) => Math.sqrt((k === 0 ? 1 : 2) / filters) * Math.cos((Math.PI * k * (n + 0.5)) / filters),
    ),
  }));
  return project(logFilterbank(waveform, options), cosines.slice(c0 ? 0 : 1));
}
