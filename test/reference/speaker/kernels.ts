import { zeroMatrix, type Matrix } from '../../../lib/runtime/arrays.js';
import { dtw } from '../model/alignment.js';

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

export function bandContexts(
  bands: Matrix,
  width: number,
  frames: Int32Array,
  kernels: Matrix,
  { floor, keptMean }: { floor: number; keptMean: number },
) {
  const values = powersOf(bands, width);
  const typicalPower = Math.exp(meanOf(values, width, frames).reduce((sum, power) => sum + Math.log(power) / width, 0));
  for (let i = 0; i < values.length; i++) values[i] = Math.log(values[i] + floor * typicalPower);
  const spectrum = meanOf(values, width, frames);
  const level = spectrum.reduce((sum, value) => sum + value / width, 0);
  const centre = spectrum.map((value) => value - keptMean * (value - level));

  const contexts = zeroMatrix(frames.length, kernels.rows * width);
  for (let i = 0; i < frames.length; i++) {
    for (let k = 0; k < kernels.rows; k++) {
      const target = i * contexts.cols + k * width;
      for (let j = 0; j < kernels.cols; j++) {
        const source = width * Math.min(Math.max(frames[i] + j - (kernels.cols >> 1), 0), bands.rows - 1);
        const weight = kernels.data[k * kernels.cols + j];
        for (let band = 0; band < width; band++) {
          contexts.data[target + band] += weight * (values[source + band] - centre[band]);
        }
      }
    }
  }
  return { spectrum: Float32Array.from(spectrum), contexts };
}

function product(a: Matrix, i: number, b: Matrix, j: number) {
  let sum = 0;
  for (let col = 0; col < a.cols; col++) sum += a.data[i * a.cols + col] * b.data[j * b.cols + col];
  return sum;
}

type Frames = Record<'sounds' | 'voice' | 'bends', Matrix>;

export function matchFrames(first: Frames, second: Frames, reach: number) {
  const path = dtw(first.sounds, second.sounds);
  const [bestOfFirst, bestOfSecond] = [first, second].map(({ voice }) => new Float32Array(voice.rows).fill(-Infinity));
  path.first.forEach((i, step) => {
    const centre = path.second[step];
    for (let j = Math.max(centre - reach, 0); j <= Math.min(centre + reach, second.voice.rows - 1); j++) {
      const cosine = product(first.voice, i, second.voice, j);
      bestOfFirst[i] = Math.max(bestOfFirst[i], cosine);
      bestOfSecond[j] = Math.max(bestOfSecond[j], cosine);
    }
  });
  const bendCosine =
    path.first.reduce((sum, i, step) => sum + product(first.bends, i, second.bends, path.second[step]), 0) /
    path.first.length;
  return { distance: path.cost / path.first.length, bendCosine, first: bestOfFirst, second: bestOfSecond };
}
