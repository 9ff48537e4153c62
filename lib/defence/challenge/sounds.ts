import { affineTransform, dtw } from '../../dsp/index.js';
import { zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import { VoxproofError } from '../../runtime/error.js';
import { BAND_COUNTS, viewFrames, type Features } from '../../speaker/default/front-end.js';
import { bandContexts } from '../../speaker/default/kernels.js';

// The speaker model keeps what tells voices apart. Telling one voice's words apart takes the smooth envelope instead.
const CEPSTRA = 12;
const COLUMNS = 2 * CEPSTRA;
const BANDS = BAND_COUNTS.mel.narrow;
const CONTEXT = { floor: 1e-3, keptMean: 1 };
const LEVEL_AND_SLOPE: Matrix = {
  data: Float32Array.of(...[0, 0, 0.25, 0.5, 0.25, 0, 0], ...[-0.6, -0.6, 0, 0, 0, 0.6, 0.6]),
  rows: 2,
  cols: 7,
};
const ALIGNMENT_ROUNDS = 2;
const STEPS_A_UNIT = 16;

/** A cosine transform of the levels and another of the slopes, weighted so that each order varies about as much. */
const TO_CEPSTRA = zeroMatrix(2 * BANDS, COLUMNS);
for (let band = 0; band < BANDS; band++) {
  for (let order = 1; order <= CEPSTRA; order++) {
    const weight = (Math.sqrt(order) * Math.cos((Math.PI * order * (band + 0.5)) / BANDS)) / BANDS;
    TO_CEPSTRA.data[band * COLUMNS + order - 1] = weight;
    TO_CEPSTRA.data[(BANDS + band) * COLUMNS + CEPSTRA + order - 1] = weight;
  }
}

/** Speech frames × 24: the cepstra of the telephone band, then their slopes. */
export function soundsOf(features: Features): Matrix {
  const frames = viewFrames(features, 'mel');
  const { contexts } = bandContexts(features.bands.mel, BANDS, frames, LEVEL_AND_SLOPE, CONTEXT);
  return affineTransform(contexts, TO_CEPSTRA);
}

/** The takes, each warped onto `states`, and averaged. */
function averageAlong(states: Matrix, takes: readonly Matrix[]): Matrix {
  const average = zeroMatrix(states.rows, COLUMNS);
  for (const take of takes) {
    const { first, second } = dtw(states, take);
    const visits = new Int32Array(states.rows);
    for (const state of first) visits[state]++;
    first.forEach((state, step) => {
      for (let col = 0; col < COLUMNS; col++) {
        average.data[state * COLUMNS + col] += take.data[second[step] * COLUMNS + col] / (visits[state] * takes.length);
      }
    });
  }
  return average;
}

/** The average sounds of one word's takes, for storing. */
export function packSounds(takes: readonly Features[]): Int8Array {
  const sounds = takes.map(soundsOf).sort((a, b) => a.rows - b.rows);
  let states = sounds[sounds.length >> 1];
  for (let round = 0; round < ALIGNMENT_ROUNDS; round++) states = averageAlong(states, sounds);
  return Int8Array.from(states.data, (value) => Math.min(Math.max(Math.round(STEPS_A_UNIT * value), -127), 127));
}

export function unpackSounds(packed: Int8Array): Matrix {
  if (!(packed instanceof Int8Array) || packed.length === 0 || packed.length % COLUMNS !== 0) {
    throw new VoxproofError('INVALID_VOICEPRINT', "A word's template lacks its sounds: enrol the words again");
  }
  const sounds = zeroMatrix(packed.length / COLUMNS, COLUMNS);
  for (let i = 0; i < packed.length; i++) sounds.data[i] = packed[i] / STEPS_A_UNIT;
  return sounds;
}

/** Takes the mean cepstrum of `reference`, and with it the microphone, out of `sounds`, in place. */
export function removeChannel(sounds: Matrix, reference: Matrix): void {
  for (let col = 0; col < CEPSTRA; col++) {
    let sum = 0;
    for (let row = 0; row < reference.rows; row++) sum += reference.data[row * COLUMNS + col];
    for (let row = 0; row < sounds.rows; row++) sounds.data[row * COLUMNS + col] -= sum / reference.rows;
  }
}
