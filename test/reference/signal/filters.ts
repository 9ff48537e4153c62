import type { Biquad } from '../../../lib/dsp/signal/filters.js';
import { fftSizeFor, RealFft } from './fft.js';

export function convolve(samples: Float32Array, response: Float32Array) {
  const length = samples.length + response.length - 1;
  const fft = new RealFft(fftSizeFor(length));
  const signal = new Float64Array(fft.size);
  const [product, gains] = [samples, response].map((values) => {
    const spectrum = new Float64Array(fft.size + 2);
    signal.fill(0).set(values);
    fft.forward(signal, spectrum);
    return spectrum;
  });
  for (let i = 0; i < product.length; i += 2) {
    const re = product[i];
    product[i] = re * gains[i] - product[i + 1] * gains[i + 1];
    product[i + 1] = re * gains[i + 1] + product[i + 1] * gains[i];
  }
  fft.inverse(product, signal);
  return new Float32Array(signal.subarray(0, length));
}

export function biquadFilter(samples: Float32Array, sections: readonly Biquad[]) {
  const output = samples.slice();
  for (const { b0, b1, b2, a1, a2 } of sections) {
    for (let n = 0, x1 = 0, x2 = 0, y1 = 0, y2 = 0; n < output.length; n++) {
      const y = b0 * output[n] + b1 * x1 + b2 * x2 - a2 * y2 - a1 * y1;
      x2 = x1;
      x1 = output[n];
      y2 = y1;
      output[n] = y1 = y;
    }
  }
  return output;
}
