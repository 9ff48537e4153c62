import { zeroMatrix, type Waveform } from '../../../lib/runtime/arrays.js';
import { fftSizeFor, RealFft } from '../signal/fft.js';
import { dot, frameCount, frameShift, PCM_SCALE, readWindowed, warpedCosines } from './frames.js';

function blackmanWindow(length: number) {
  const step = (2 * Math.PI) / (length - 1);
  const window = Float64Array.from(
    { length },
    (_, n) => 0.42 - 0.5 * Math.cos(step * n) + 0.08 * Math.cos(2 * step * n),
  );
  const gain = PCM_SCALE / Math.sqrt(dot(window, 0, window, 0, length));
  return window.map((weight) => weight * gain);
}

/** Replaces b with the x for which the sum over j of (r[|i − j|] + r[i + j]) x[j] is b[i]. */
function solveToeplitzHankel(r: Float64Array, b: Float64Array, factor: Float64Array) {
  const size = b.length;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const rest = r[i - j] + r[i + j] - dot(factor, i * size, factor, j * size, j);
      factor[i * size + j] = i === j ? Math.sqrt(rest) : rest / factor[j * size + j];
    }
    b[i] = (b[i] - dot(factor, i * size, b, 0, i)) / factor[i * size + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    b[i] /= factor[i * size + i];
    for (let j = 0; j < i; j++) b[j] -= factor[i * size + j] * b[i];
  }
}

/** Newton's method with whole steps, which is enough for speech and noise. */
export function melCepstrum(audio: Waveform, { order = 30, alpha = 0.42 } = {}) {
  const size = order + 1;
  const lags = 2 * order + 1;
  const window = blackmanWindow(Math.round(audio.sampleRate / 40));
  const fft = new RealFft(fftSizeFor(window.length));
  const bins = fft.size / 2 + 1;
  const cosines = warpedCosines(fft.size, lags, alpha);
  const meanCosines = Float64Array.from({ length: lags * bins }, (_, i) => {
    const bin = i % bins;
    return (cosines[bin * lags + Math.floor(i / bins)] * (bin === 0 || bin === bins - 1 ? 1 : 2)) / fft.size;
  });
  const stretch = Float64Array.from(
    { length: bins },
    (_, bin) => (1 - alpha ** 2) / (1 - 2 * alpha * Math.cos((2 * Math.PI * bin) / fft.size) + alpha ** 2),
  );
  const white = Float64Array.from({ length: size }, (_, m) => (-alpha) ** m);

  const [frame, spectrum, logPower, residual, r, c, step, factor] = [
    ...[fft.size, fft.size + 2, bins, bins],
    ...[lags, size, size, size * size],
  ].map((length) => new Float64Array(length));
  const cepstra = zeroMatrix(frameCount(audio), size);
  for (let t = 0; t < cepstra.rows; t++) {
    readWindowed(audio.samples, t * frameShift(audio.sampleRate) - (window.length >> 1), window, frame);
    fft.forward(frame, spectrum);
    for (let bin = 0; bin < bins; bin++) {
      logPower[bin] = Math.log(spectrum[2 * bin] ** 2 + spectrum[2 * bin + 1] ** 2 + 1e-3);
      residual[bin] = logPower[bin] * stretch[bin];
    }
    for (let m = 0; m < size; m++) c[m] = dot(meanCosines, m * bins, residual, 0, bins) * (m ? 1 : 0.5);

    for (let count = 0, gain = 1; count < 40 && gain > 2e-4; count++) {
      for (let bin = 0; bin < bins; bin++) {
        residual[bin] = Math.exp(logPower[bin] - 2 * dot(cosines, bin * lags, c, 0, size));
      }
      for (let m = 0; m < lags; m++) r[m] = dot(meanCosines, m * bins, residual, 0, bins);
      c[0] += Math.log(r[0]) / 2;
      for (let m = lags - 1; m >= 0; m--) r[m] /= r[0];
      for (let m = 0; m < size; m++) step[m] = r[m] - white[m];
      solveToeplitzHankel(r, step, factor);
      gain = dot(r, 0, step, 0, size) - dot(white, 0, step, 0, size);
      for (let m = 0; m < size; m++) c[m] += step[m];
    }
    cepstra.data.set(c, t * size);
  }
  return cepstra;
}
