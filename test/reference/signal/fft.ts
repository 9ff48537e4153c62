import { zeroMatrix, type Matrix } from '../../../lib/runtime/arrays.js';

/** A real FFT in double precision, as a radix-2 complex one of half the size. Spectra are size + 2 values: re, im, ... */
export class RealFft {
  readonly #cosines: Float64Array;
  readonly #sines: Float64Array;
  readonly #reversed: Int32Array;
  readonly #work: Float64Array;

  constructor(readonly size: number) {
    const half = size / 2;
    this.#cosines = Float64Array.from({ length: half + 1 }, (_, k) => Math.cos((Math.PI * k) / half));
    this.#sines = Float64Array.from({ length: half + 1 }, (_, k) => -Math.sin((Math.PI * k) / half));
    this.#reversed = new Int32Array(half);
    for (let k = 1; k < half; k++) this.#reversed[k] = (this.#reversed[k >> 1] >> 1) | (k & 1 ? half >> 1 : 0);
    this.#work = new Float64Array(size + 2);
  }

  forward(signal: Float64Array, spectrum: Float64Array) {
    this.#complex(signal, spectrum);
    spectrum[this.size] = spectrum[0];
    spectrum[this.size + 1] = spectrum[1];
    this.#untangle(spectrum, spectrum, 1);
  }

  inverse(spectrum: Float64Array, signal: Float64Array) {
    const work = this.#work;
    this.#untangle(spectrum, work, -1);
    for (let i = 1; i < this.size; i += 2) work[i] = -work[i];
    this.#complex(work, signal);
    for (let i = 0; i < this.size; i++) signal[i] *= (i & 1 ? -2 : 2) / this.size;
  }

  #untangle(input: Float64Array, output: Float64Array, sign: number) {
    for (let low = 0, high = this.size; low <= high; low += 2, high -= 2) {
      const evenRe = (input[low] + input[high]) / 2;
      const evenIm = (input[low + 1] - input[high + 1]) / 2;
      const oddRe = (input[low + 1] + input[high + 1]) / 2;
      const oddIm = (input[high] - input[low]) / 2;
      const cosine = sign * this.#cosines[low >> 1];
      const sine = this.#sines[low >> 1];
      const re = oddRe * cosine - oddIm * sine;
      const im = oddRe * sine + oddIm * cosine;
      output[low] = evenRe + re;
      output[low + 1] = evenIm + im;
      output[high] = evenRe - re;
      output[high + 1] = im - evenIm;
    }
  }

  #complex(input: Float64Array, z: Float64Array) {
    const { size } = this;
    for (let k = 0; k < size / 2; k++) {
      z[2 * k] = input[2 * this.#reversed[k]];
      z[2 * k + 1] = input[2 * this.#reversed[k] + 1];
    }
    for (let span = 2; span < size; span *= 2) {
      for (let offset = 0, k = 0; offset < span; offset += 2, k += (size / span) | 0) {
        const cosine = this.#cosines[k];
        const sine = this.#sines[k];
        for (let a = offset, b = a + span; a < size; a += 2 * span, b += 2 * span) {
          const re = z[b] * cosine - z[b + 1] * sine;
          const im = z[b] * sine + z[b + 1] * cosine;
          z[b] = z[a] - re;
          z[b + 1] = z[a + 1] - im;
          z[a] += re;
          z[a + 1] += im;
        }
      }
    }
  }
}

function mapRows(input: Matrix, output: Matrix, transform: (row: Float64Array, result: Float64Array) => void) {
  const row = new Float64Array(input.cols);
  const result = new Float64Array(output.cols);
  for (let r = 0; r < input.rows; r++) {
    for (let c = 0; c < input.cols; c++) row[c] = input.data[r * input.cols + c];
    transform(row, result);
    output.data.set(result, r * output.cols);
  }
  return output;
}

export function realFft(signals: Matrix, output = zeroMatrix(signals.rows, signals.cols + 2)) {
  const fft = new RealFft(signals.cols);
  return mapRows(signals, output, (row, result) => fft.forward(row, result));
}

export function inverseRealFft(spectra: Matrix, output = zeroMatrix(spectra.rows, spectra.cols - 2)) {
  const fft = new RealFft(spectra.cols - 2);
  return mapRows(spectra, output, (row, result) => fft.inverse(row, result));
}

export const fftSizeFor = (length: number) => Math.max(16, 2 ** Math.ceil(Math.log2(length)));
