import { embed, FRAME_DIMENSIONS, SPECTRUM_DIMENSIONS } from './embedding.js';
import { BANDWIDTHS, type Bandwidth, type Features } from './front-end.js';
import { invalidArgument, VoxproofError } from '../../runtime/error.js';
import type { SpeakerModel } from './model.js';
import { makePattern, type Pattern } from './pattern.js';
import { asRow } from './vectors.js';

/**
 * What is kept of an id's takes, for the model that made it. For each bandwidth, in steps of 1/127: the states, an
 * agreement for each, then the spectrum. `wide` is empty if the takes were telephone audio.
 */
export type Template = Record<Bandwidth, Int8Array>;

const STEPS = 127;

function pack({ states, agreement, spectrum }: Pattern): Int8Array {
  return Int8Array.from([...states.data, ...agreement, ...spectrum.data], (value) =>
    Math.round(STEPS * Math.min(Math.max(value, -1), 1)),
  );
}

export function unpack(packed: Int8Array): Pattern {
  const count = (packed.length - SPECTRUM_DIMENSIONS) / (FRAME_DIMENSIONS + 1);
  if (!Number.isInteger(count) || count < 1) {
    throw new VoxproofError('INVALID_VOICEPRINT', `A template of ${packed.length} values is not one of this model's`);
  }
  const values = new Float32Array(packed.length);
  for (let i = 0; i < values.length; i++) values[i] = packed[i] * (1 / STEPS);
  const end = count * FRAME_DIMENSIONS;
  return {
    states: { data: values.subarray(0, end), rows: FRAME_DIMENSIONS, cols: count },
    agreement: values.subarray(end, end + count),
    spectrum: asRow(values.subarray(end + count)),
  };
}

/** From one or more takes; three are best. `oddTake` tells whether they belong together. */
export function makeTemplate(model: SpeakerModel, takes: readonly Features[]): Template {
  if (takes.length === 0) throw invalidArgument('at least one take', 'takes', takes);
  const [wide, narrow] = BANDWIDTHS.map((bandwidth) => {
    const suited = takes.filter(({ speech }) => speech[bandwidth]);
    if (2 * suited.length <= takes.length) return new Int8Array();
    return pack(makePattern(suited.map((take) => embed(model[bandwidth].space, take, bandwidth))));
  });
  return { wide, narrow };
}
