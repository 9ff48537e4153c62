import { amplify } from '../../dsp/index.js';
import type { Matrix } from '../../runtime/arrays.js';
import { invalidArgument, VoxproofError } from '../../runtime/error.js';
import { release } from '../../runtime/memory.js';
import { SOUND_DIMENSIONS } from './cepstra.js';
import { DIMENSIONS } from './embedding.js';
import { byBandwidth, reaches, type Bandwidth, type Features } from './front-end.js';
import { byStream, GAUSSIANS, STREAMS } from './mixture.js';
import type { SpeakerModel } from './model.js';
import { makePattern, type Pattern } from './pattern.js';

/**
 * What is kept of an id's takes, for the model that made it. For each bandwidth: the number of takes, the frames of
 * each as two digits in base 128, then a pattern in steps of 1/127. `wide` is empty if the takes were telephone audio.
 */
export type Template = Record<Bandwidth, Int8Array>;

const STEPS = 127;
const BASE = 128;
const MAX_TAKES = BASE - 1;
/** The spread and the clarities matter only within this of zero. All else lies within 1. */
const RANGE = 2;
const SCALARS = 6;

function pack({ takes, shifts, voiceAgreement, soundSpread, clarity, noisiness, decoyScore }: Pattern): Int8Array {
  const header = [takes.length, ...takes.flatMap(({ voice: { rows } }) => [Math.floor(rows / BASE), rows % BASE])];
  const parts = [
    [voiceAgreement, noisiness, decoyScore],
    [soundSpread, clarity.voice, clarity.sounds].map((value) => value / RANGE),
    ...STREAMS.map((stream) => shifts[stream].data),
    ...takes.flatMap(({ voice, sounds, bends }) => [voice.data, sounds.data, bends.data]),
  ];
  const packed = new Int8Array(parts.reduce((sum, { length }) => sum + length, header.length));
  packed.set(header);
  let offset = header.length;
  for (const part of parts) {
    for (const value of part) packed[offset++] = Math.round(STEPS * Math.min(Math.max(value, -1), 1));
  }
  return packed;
}

/** All of the pattern's arrays share one buffer. */
export function unpack(template: Template, bandwidth: Bandwidth): Pattern {
  const packed = template[bandwidth];
  const [voiceCols, bendCols] = [DIMENSIONS.fine[bandwidth], DIMENSIONS.bends[bandwidth]];
  const shiftValues = STREAMS.reduce((sum, stream) => sum + GAUSSIANS * DIMENSIONS[stream][bandwidth], 0);
  const lengths = Array.from({ length: packed[0] }, (_, take) => BASE * packed[2 * take + 1] + packed[2 * take + 2]);
  let offset = 1 + 2 * lengths.length;
  const frameValues = lengths.reduce((sum, rows) => sum + rows * (voiceCols + SOUND_DIMENSIONS + bendCols), 0);
  const isWhole = packed.length === offset + SCALARS + shiftValues + frameValues;
  if (!isWhole || lengths.length === 0 || lengths.some((rows) => rows < 1)) {
    throw new VoxproofError('INVALID_VOICEPRINT', `A template of ${packed.length} values is not one of this model's`);
  }
  const steps = new Float32Array(packed);
  const values = amplify(steps, 1 / STEPS);
  release(steps);

  const next = (length: number): Float32Array => values.subarray(offset, (offset += length));
  const matrix = (rows: number, cols: number): Matrix => ({ data: next(rows * cols), rows, cols });
  const [voiceAgreement, noisiness, decoyScore, ...ranged] = next(SCALARS);
  const [soundSpread, voice, sounds] = ranged.map((value) => RANGE * value);
  const shifts = byStream((stream) => matrix(GAUSSIANS, DIMENSIONS[stream][bandwidth]));
  const takes = lengths.map((rows) => ({
    voice: matrix(rows, voiceCols),
    sounds: matrix(rows, SOUND_DIMENSIONS),
    bends: matrix(rows, bendCols),
  }));
  return { takes, shifts, voiceAgreement, soundSpread, clarity: { voice, sounds }, noisiness, decoyScore };
}

/** From one or more takes; three are best. `oddTake` tells whether they belong together. */
export function makeTemplate(model: SpeakerModel, takes: readonly Features[]): Template {
  if (takes.length === 0 || takes.length > MAX_TAKES)
    throw invalidArgument(`1 to ${MAX_TAKES} takes`, 'takes', takes.length);
  return byBandwidth((bandwidth) => {
    const suited = takes.filter((take) => reaches(take, bandwidth));
    return 2 * suited.length > takes.length
      ? pack(makePattern(model[bandwidth].space, suited, bandwidth))
      : new Int8Array();
  });
}
