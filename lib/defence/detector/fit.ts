import { gaussianNoise } from '../../dsp/index.js';
import type { Matrix } from '../../runtime/arrays.js';
import { Random } from '../../runtime/random.js';
import { PLACE_FEATURES } from './places.js';
import { gradients, type Batch } from './gradients.js';
import { emptyLayers, type Layer } from './network.js';

const BATCH = 32;
const PLACES_PER_RECORDING = 16;
const LEARNING_RATE = 0.003;
const WEIGHT_DECAY = 0.1;
const LABEL_SMOOTHING = 0.005;
const INPUT_NOISE = 0.4;
const MOMENTUM = 0.9;
const POWER_MOMENTUM = 0.99;

/** The places of each recording of a class. None may be empty. */
export interface Classes {
  genuine: readonly Matrix[];
  spoofed: readonly Matrix[];
}

export interface FitOptions {
  steps: number;
  seed: number;
  /** A trained network to go on from. It is left as it is. */
  start?: readonly Layer[];
}

/** (feature − mean) × scale has zero mean and unit variance. */
interface Standard {
  mean: Float64Array;
  scale: Float64Array;
}

function standardOf(recordings: readonly Matrix[]): Standard {
  const count = recordings.reduce((sum, { rows }) => sum + rows, 0);
  const mean = new Float64Array(PLACE_FEATURES);
  const square = new Float64Array(PLACE_FEATURES);
  for (const { data } of recordings) {
    for (let at = 0; at < data.length;) {
      for (let c = 0; c < PLACE_FEATURES; c++, at++) {
        mean[c] += data[at] / count;
        square[c] += (data[at] * data[at]) / count;
      }
    }
  }
  return { mean, scale: square.map((value, c) => 1 / Math.sqrt(value - mean[c] ** 2 + 1e-3)) };
}

function inverseOf({ mean, scale }: Standard): Standard {
  return { mean: mean.map((value, c) => -value * scale[c]), scale: scale.map((value) => 1 / value) };
}

/** The layer that does to raw features what `layer` does to standardised ones. */
function absorbing({ mean, scale }: Standard, { weights, bias }: Layer): Layer {
  const data = weights.data.map((weight, i) => weight * scale[Math.floor(i / weights.cols)]);
  return {
    weights: { ...weights, data },
    bias: bias.map((value, c) => mean.reduce((sum, offset, r) => sum - offset * data[r * weights.cols + c], value)),
  };
}

/** Half genuine and half spoofed, with a random choice of each recording's places. */
function drawBatch({ genuine, spoofed }: Classes, { mean, scale }: Standard, random: Random): Batch {
  const rows = BATCH * PLACES_PER_RECORDING;
  const data = gaussianNoise(rows * PLACE_FEATURES, random.integer(2 ** 32), INPUT_NOISE);
  const targets: number[] = [];
  for (let i = 0, at = 0; i < BATCH; i++) {
    const recording = random.pick(i % 2 === 0 ? genuine : spoofed);
    targets.push(i % 2 === 0 ? 1 - LABEL_SMOOTHING : LABEL_SMOOTHING);
    const offset = random.uniform();
    for (let place = 0; place < PLACES_PER_RECORDING; place++) {
      const from = Math.floor(((place + offset) * recording.rows) / PLACES_PER_RECORDING) * PLACE_FEATURES;
      for (let c = 0; c < PLACE_FEATURES; c++) data[at++] += (recording.data[from + c] - mean[c]) * scale[c];
    }
  }
  return { places: { data, rows, cols: PLACE_FEATURES }, counts: targets.map(() => PLACES_PER_RECORDING), targets };
}

/** AdamW for one array of parameters, which each step changes in place. */
function optimiser(values: Float32Array): (gradient: Float32Array, rate: number) => void {
  const velocity = new Float32Array(values.length);
  const power = new Float32Array(values.length);
  return (gradient, rate) => {
    for (let i = 0; i < values.length; i++) {
      velocity[i] = MOMENTUM * velocity[i] + (1 - MOMENTUM) * gradient[i];
      power[i] = POWER_MOMENTUM * power[i] + (1 - POWER_MOMENTUM) * gradient[i] * gradient[i];
      values[i] -= rate * (velocity[i] / (Math.sqrt(power[i]) + 1e-8) + WEIGHT_DECAY * values[i]);
    }
  };
}

function randomLayers(random: Random): Layer[] {
  const layers = emptyLayers();
  for (const { weights } of layers) {
    weights.data = gaussianNoise(weights.data.length, random.integer(2 ** 32), 1 / Math.sqrt(weights.rows));
  }
  return layers;
}

export function fitNetwork(classes: Classes, { steps, seed, start }: FitOptions): Layer[] {
  const random = new Random(seed);
  const standard = standardOf([...classes.genuine, ...classes.spoofed]);
  const layers = start
    ? [absorbing(inverseOf(standard), start[0]), ...structuredClone(start.slice(1))]
    : randomLayers(random);
  const peakRate = start ? LEARNING_RATE / 4 : LEARNING_RATE;
  const parameters = (of: Layer[]): Float32Array[] => of.flatMap(({ weights, bias }) => [weights.data, bias]);
  const optimisers = parameters(layers).map(optimiser);
  for (let step = 0; step < steps; step++) {
    // Up over the first twentieth of the steps, then down to zero.
    const rate = peakRate * Math.min((20 * (step + 1)) / steps, 1 - step / steps);
    parameters(gradients(layers, drawBatch(classes, standard, random))).forEach((gradient, i) =>
      optimisers[i](gradient, rate),
    );
  }
  return [absorbing(standard, layers[0]), ...layers.slice(1)];
}
