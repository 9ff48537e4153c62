import { zeroMatrix, type Matrix } from '../../../lib/runtime/arrays.js';

const DECIBELS = 10 / Math.LN10;
const LEAST_POWER = 1.17549435e-38;

function powersOf({ data, rows, cols }: Matrix, width: number) {
  const powers = new Float64Array(rows * width);
  for (let row = 0; row < rows; row++) {
    for (let band = 0; band < width; band++) powers[row * width + band] = Math.exp(data[row * cols + band]);
  }
  return powers;
}

function meanOf(values: Float64Array, width: number, frames: Int32Array | number[]) {
  const mean = new Float64Array(width);
  for (const frame of frames) {
    for (let band = 0; band < width; band++) mean[band] += values[frame * width + band] / frames.length;
  }
  return mean;
}

export function bandActivity(bands: Matrix, width: number) {
  const { data, rows, cols } = bands;
  const levels = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    for (let band = 0; band < width; band++) levels[row] += (DECIBELS * data[row * cols + band]) / width;
  }
  const silence = Math.max(...levels) - 90;
  const audible = [...levels.keys()].filter((row) => levels[row] >= silence).sort((a, b) => levels[a] - levels[b]);
  const powers = powersOf(bands, width);
  const noise = meanOf(powers, width, audible.slice(0, Math.max(3, Math.floor(audible.length / 10))));

  const [energy, overNoise] = [new Float32Array(rows), new Float32Array(rows)];
  for (let row = 0; row < rows; row++) {
    let [excess, ratio] = [0, 0];
    for (let band = 0; band < width; band++) {
      excess += Math.max(powers[row * width + band] - 3 * noise[band], 0);
      ratio += powers[row * width + band] / noise[band] / width;
    }
    energy[row] = 10 * Math.log10(Math.max(excess, LEAST_POWER));
    overNoise[row] = 10 * Math.log10(ratio);
  }
  return { energy, overNoise };
}

export function bandContexts(bands: Matrix, width: number, frames: Int32Array, kernels: Matrix, floor: number) {
  const values = powersOf(bands, width);
  const meanPower = meanOf(values, width, frames);
  for (let i = 0; i < values.length; i++) values[i] = Math.log(values[i] + floor * meanPower[i % width]);
  const spectrum = meanOf(values, width, frames);

  const contexts = zeroMatrix(frames.length, kernels.rows * width);
  for (let i = 0; i < frames.length; i++) {
    for (let k = 0; k < kernels.rows; k++) {
      const target = i * contexts.cols + k * width;
      for (let j = 0; j < kernels.cols; j++) {
        const source = width * Math.min(Math.max(frames[i] + j - (kernels.cols >> 1), 0), bands.rows - 1);
        const weight = kernels.data[k * kernels.cols + j];
        for (let band = 0; band < width; band++) {
          contexts.data[target + band] += weight * (values[source + band] - spectrum[band]);
        }
      }
    }
  }
  return { spectrum: Float32Array.from(spectrum), contexts };
}

export function bestStatePath({ data, rows, cols }: Matrix, penalties: { step: number; end: number }) {
  const totals = new Float64Array(rows * cols);
  const steps = new Uint8Array(rows * cols);
  for (let state = 0; state < cols; state++) totals[state] = data[state] - penalties.end * state;
  for (let cell = cols; cell < totals.length; cell++) {
    let best = -Infinity;
    for (let step = 0; step <= Math.min(3, cell % cols); step++) {
      const total = totals[cell - cols - step] - penalties.step * Math.abs(step - 1);
      if (total <= best) continue;
      best = total;
      steps[cell] = step;
    }
    totals[cell] = best + data[cell];
  }

  const endings = totals.slice(-cols).map((total, state) => total - penalties.end * (cols - 1 - state));
  const path = new Int32Array(rows);
  for (let frame = rows - 1, state = endings.indexOf(Math.max(...endings)); frame >= 0; frame--) {
    path[frame] = state;
    state -= steps[frame * cols + state];
  }
  return path;
}
