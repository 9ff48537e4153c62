import { amplify } from '../../dsp/index.js';
import { invalidArgument, VoxproofError } from '../../runtime/error.js';
import { release } from '../../runtime/memory.js';
import { DIMENSIONS, embed } from './embedding.js';
import { byBandwidth, byView, reaches, type Bandwidth, type Features } from './front-end.js';
import { CEPSTRAL_DIMENSIONS, GAUSSIANS, SOUND_DIMENSIONS } from './mixture.js';
import type { SpeakerModel } from './model.js';
import { MAX_NOISE_PENALTY, noisePenalty } from './noise-penalty.js';
import { makePattern, type Pattern, type Track, type ViewPattern } from './pattern.js';
import { asRow } from './vectors.js';

/**
 * What is kept of an id's takes, for the model that made it: for each bandwidth, a pattern in steps of 1/127. `wide` is
 * empty if the takes were telephone audio.
 */
export type Template = Record<Bandwidth, Int8Array>;

const STEPS = 127;
/** Clarities lie within this of zero, and all else within 1. */
const CLARITY_RANGE = 4;

function pack(pattern: Pattern, penalty: number): Int8Array {
  const ofTrack = ({ states, agreement }: Track): number[] => [...states.data, ...agreement];
  const ofView = (view: ViewPattern): number[] => [
    ...ofTrack(view),
    ...view.spectrum.data,
    view.clarity / CLARITY_RANGE,
  ];
  const values = ofView(pattern.fine).concat(
    ofView(pattern.envelope),
    ofTrack(pattern.sounds),
    penalty / MAX_NOISE_PENALTY,
    [...pattern.shifts],
  );
  return new Int8Array(values.map((value) => Math.round(STEPS * Math.min(Math.max(value, -1), 1))));
}

export function unpack(packed: Int8Array): Pattern & { penalty: number } {
  const { fine, envelope } = DIMENSIONS;
  const fixed = fine.spectrum + envelope.spectrum + 3 + GAUSSIANS * CEPSTRAL_DIMENSIONS;
  const count = (packed.length - fixed) / (fine.frames + envelope.frames + SOUND_DIMENSIONS + 3);
  if (!Number.isInteger(count) || count < 1) {
    throw new VoxproofError('INVALID_VOICEPRINT', `A template of ${packed.length} values is not one of this model's`);
  }
  const steps = new Float32Array(packed);
  const values = amplify(steps, 1 / STEPS);
  release(steps);

  let offset = 0;
  const next = (length: number): Float32Array => values.subarray(offset, (offset += length));
  const track = (rows: number): Track => ({
    states: { data: next(rows * count), rows, cols: count },
    agreement: next(count),
  });
  const views = byView((view) => ({
    ...track(DIMENSIONS[view].frames),
    spectrum: asRow(next(DIMENSIONS[view].spectrum)),
    clarity: next(1)[0] * CLARITY_RANGE,
  }));
  const sounds = track(SOUND_DIMENSIONS);
  return { ...views, sounds, penalty: next(1)[0] * MAX_NOISE_PENALTY, shifts: values.subarray(offset) };
}

/** From one or more takes; three are best. `oddTake` tells whether they belong together. */
export function makeTemplate(model: SpeakerModel, takes: readonly Features[]): Template {
  if (takes.length === 0) throw invalidArgument('at least one take', 'takes', takes);
  return byBandwidth((bandwidth) => {
    const suited = takes.filter((take) => reaches(take, bandwidth));
    if (2 * suited.length <= takes.length) return new Int8Array();
    const { space } = model[bandwidth];
    const embedded = suited.map((take) => embed(space, take, bandwidth));
    return pack(makePattern(space, embedded), noisePenalty(suited));
  });
}
