import { zeroMatrix } from '../../../lib/runtime/arrays.js';

// Phases here are in radians.
const HARMONICS = 24;
const LOW_HARMONICS = 8;
const CYCLES = 5;
const PULSE_PLACES = 48;
const TURN = 2 * Math.PI;

const wrap = (angle: number) => angle - TURN * Math.round(angle / TURN);
const perHarmonic = () => new Float64Array(HARMONICS);
const newCycle = () => ({ level: perHarmonic(), phase: perHarmonic(), excess: perHarmonic() });
type Cycle = ReturnType<typeof newCycle>;

const halfTurn = (step: number) => (Math.PI * step) / HARMONICS;
const cosines = Float64Array.from({ length: HARMONICS ** 2 }, (_, step) => Math.cos(halfTurn(step)));
const sines = Float64Array.from({ length: HARMONICS ** 2 }, (_, step) => Math.sin(halfTurn(step)));

function removeMinimumPhase({ level, phase, excess }: Cycle) {
  excess.set(phase);
  for (let n = 1; n < HARMONICS; n++) {
    let cepstrum = (level[0] - level[HARMONICS - 1] * cosines[n * HARMONICS]) / 2;
    for (let k = 1; k <= HARMONICS; k++) cepstrum += level[k - 1] * cosines[n * k];
    for (let k = 1; k <= HARMONICS; k++) excess[k - 1] += (2 * cepstrum * sines[n * k]) / HARMONICS;
  }
}

function measure(samples: Float32Array, centre: number, period: number, inBand: number, cycle: Cycle) {
  // The real and imaginary parts, until they are turned into level and phase.
  const [real, imaginary] = [cycle.level.fill(0), cycle.phase.fill(0)];
  for (let n = Math.max(0, Math.ceil(centre - period)); n < Math.min(samples.length, centre + period); n++) {
    const angle = (TURN * (n - centre)) / period;
    const cosine = Math.cos(angle);
    const sine = -Math.sin(angle);
    for (let k = 0, re = samples[n] * Math.cos(angle / 4) ** 2, im = 0; k < inBand; k++) {
      const turned = re * cosine - im * sine;
      imaginary[k] += im = re * sine + im * cosine;
      real[k] += re = turned;
    }
  }
  for (let k = 0; k < HARMONICS; k++) {
    const size = Math.hypot(real[k], imaginary[k]);
    cycle.phase[k] = Math.atan2(imaginary[k], real[k]);
    cycle.level[k] = k < inBand ? Math.log(size + 1e-19) : cycle.level[k - 1];
  }
  removeMinimumPhase(cycle);
}

function findPulse({ excess }: Cycle, inBand: number) {
  const pulse = { delay: 0, coherence: 0 };
  for (let place = 0; place < PULSE_PLACES; place++) {
    let [re, im] = [0, 0];
    for (let k = 0; k < inBand; k++) {
      re += Math.cos(excess[k] + (TURN * k * place) / PULSE_PLACES);
      im += Math.sin(excess[k] + (TURN * k * place) / PULSE_PLACES);
    }
    if (Math.hypot(re, im) / inBand <= pulse.coherence) continue;
    pulse.coherence = Math.hypot(re, im) / inBand;
    pulse.delay = place / PULSE_PLACES - Number(2 * place > PULSE_PLACES);
  }
  return pulse;
}

function phaseSlope(before: Float64Array, after: Float64Array, weights: Float64Array) {
  let slope = 0;
  for (let k = 1, total = 1e-10; k <= HARMONICS; k++) {
    total += weights[k - 1] * k * k;
    slope += (wrap(after[k - 1] - before[k - 1] - slope * k) * weights[k - 1] * k) / total;
  }
  return slope;
}

function movement(changes: Float64Array) {
  return Math.log(changes.reduce((sum, change) => sum + change ** 2, 1e-5));
}

function roughness(changes: Float64Array) {
  return Math.log(changes.reduce((sum, change, i) => sum + (i > 0 ? (change - changes[i - 1]) ** 2 : 0), 1e-5));
}

export function describeCycles(samples: Float32Array, centres: Int32Array, periods: Float32Array) {
  const features = zeroMatrix(centres.length, 8 * HARMONICS + 2 * LOW_HARMONICS + 6);
  const cycles = Array.from({ length: CYCLES }, newCycle);
  const [levels, weights] = [perHarmonic(), perHarmonic()];
  const [gain, delay, excessDelay, amplitude, phase, excess] = Array.from(
    { length: 6 },
    () => new Float64Array(CYCLES - 1),
  );
  let at = 0;
  const put = (...values: number[]) => values.forEach((value) => (features.data[at++] = value));

  for (let place = 0; place < centres.length; place++) {
    const period = Math.min(128, Math.max(16, periods[place]));
    const inBand = Math.min(HARMONICS, Math.floor((period * 3500) / 8000));
    measure(samples, centres[place], period, inBand, cycles[0]);
    const pulse = findPulse(cycles[0], inBand);
    levels.fill(0);
    for (let i = 0; i < CYCLES; i++) {
      measure(samples, centres[place] + (pulse.delay + i - 2) * period, period, inBand, cycles[i]);
      for (let k = 0; k < HARMONICS; k++) levels[k] += cycles[i].level[k] / CYCLES;
    }
    let total = 0;
    for (let k = 0; k < HARMONICS; k++) total += weights[k] = k < inBand ? Math.exp(levels[k]) : 0;
    for (let k = 0; k < HARMONICS; k++) weights[k] /= total;
    for (let i = 0; i < CYCLES - 1; i++) {
      gain[i] = weights.reduce((sum, weight, k) => sum + weight * (cycles[i + 1].level[k] - cycles[i].level[k]), 0);
      delay[i] = phaseSlope(cycles[i].phase, cycles[i + 1].phase, weights);
      excessDelay[i] = phaseSlope(cycles[i].excess, cycles[i + 1].excess, weights);
    }

    for (let k = 0; k < inBand; k++) {
      let [re, im] = [0, 0];
      for (const cycle of cycles) {
        const bend = k > 0 ? cycle.excess[k] - cycle.excess[k - 1] : 2 * cycle.excess[0];
        re += Math.cos(bend);
        im += Math.sin(bend);
      }
      for (let i = 0; i < CYCLES - 1; i++) {
        amplitude[i] = cycles[i + 1].level[k] - cycles[i].level[k] - gain[i];
        phase[i] = wrap(cycles[i + 1].phase[k] - cycles[i].phase[k] - delay[i] * (k + 1));
        excess[i] = wrap(cycles[i + 1].excess[k] - cycles[i].excess[k] - excessDelay[i] * (k + 1));
      }
      put(levels[k] - levels[Math.max(0, k - 1)], re, im, movement(amplitude), roughness(amplitude));
      put(movement(phase), roughness(phase), movement(excess));
    }
    at += 8 * (HARMONICS - inBand);

    const shape = cycles[2].excess.subarray(0, Math.min(LOW_HARMONICS, inBand));
    const sign = shape.reduce((sum, angle) => sum + Math.cos(angle), 0) < 0 ? -1 : 1;
    for (const angle of shape) put(sign * Math.cos(angle), sign * Math.sin(angle));
    at += 2 * (LOW_HARMONICS - shape.length);
    put(Math.log(period), pulse.coherence, movement(gain), roughness(gain), movement(delay), roughness(delay));
  }
  return features;
}
