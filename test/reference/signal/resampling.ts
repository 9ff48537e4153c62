import type { Waveform } from '../../../lib/runtime/arrays.js';
import { signalLevel } from './pointwise.js';

const RADIUS = 64;
const BETA = 10;
const MAX_PHASES = 1024;

function besselI0(x: number) {
  let sum = 1;
  for (let k = 1, term = 1; k < 25; k++) sum += term *= (x / (2 * k)) ** 2;
  return sum;
}

const tables = new Map<string, Float32Array>();

/** (phases + 1) × 2 reach weights of a Kaiser-windowed sinc. */
function sincTable(phases: number, reach: number, stretch: number, cutoff: number) {
  const key = [phases, stretch, cutoff].join();
  const table =
    tables.get(key) ??
    Float32Array.from({ length: (phases + 1) * 2 * reach }, (_, i) => {
      const time = ((i % (2 * reach)) - reach + 1 - Math.floor(i / (2 * reach)) / phases) / stretch;
      if (Math.abs(time) >= RADIUS) return 0;
      const sinc = time === 0 ? cutoff : Math.sin(Math.PI * cutoff * time) / (Math.PI * time);
      return (sinc * besselI0(BETA * Math.sqrt(1 - (time / RADIUS) ** 2))) / besselI0(BETA) / stretch;
    });
  tables.set(key, table);
  return table;
}

function dot(a: Float32Array, aStart: number, b: Float32Array, bStart: number, count: number) {
  let even = 0;
  let odd = 0;
  for (let i = 0; i < count; i += 2) {
    even += a[aStart + i] * b[bStart + i];
    odd += a[aStart + i + 1] * b[bStart + i + 1];
  }
  return even + odd;
}

/** Output n lies `n * step` phases into the signal, where a sample has `phases` of them. */
function interpolate(
  samples: Float32Array,
  length: number,
  step: number,
  phases: number,
  stretch: number,
  cutoff: number,
) {
  const reach = Math.ceil(RADIUS * stretch);
  const taps = 2 * reach;
  const table = sincTable(phases, reach, stretch, cutoff);
  const padded = new Float32Array(samples.length + taps).fill(signalLevel(samples).mean);
  padded.set(samples, reach - 1);
  const output = new Float32Array(length);
  for (let n = 0; n < length; n++) {
    const position = Math.floor(n * step);
    const fraction = n * step - position;
    const start = Math.floor(position / phases);
    const row = (position % phases) * taps;
    const before = dot(padded, start, table, row, taps);
    output[n] = fraction === 0 ? before : before + fraction * (dot(padded, start, table, row + taps, taps) - before);
  }
  return output;
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

export function resample({ samples, sampleRate: fromRate }: Waveform, sampleRate: number): Waveform {
  if (fromRate === sampleRate) return { samples, sampleRate };
  const stretch = Math.max(1, fromRate / sampleRate);
  const phases = Math.min(sampleRate / gcd(fromRate, sampleRate), Math.ceil(MAX_PHASES / stretch));
  const length = Math.ceil((samples.length * sampleRate) / fromRate);
  return { samples: interpolate(samples, length, (fromRate * phases) / sampleRate, phases, stretch, 0.95), sampleRate };
}

export function changeSpeed(samples: Float32Array, factor: number) {
  const stretch = Math.max(1, Math.round(factor * 64) / 64);
  return interpolate(samples, Math.round(samples.length / factor), factor * MAX_PHASES, MAX_PHASES, stretch, 1);
}
