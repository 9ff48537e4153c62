import { frameEnergy, resample } from '../../dsp/index.js';
import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix, Waveform } from '../../runtime/arrays.js';

// native/vocoder/cycles.h describes both routines.
export const findPeriods =
  nativeRoutine<(samples: Float32Array, centres: Int32Array) => { periods: Float32Array; periodicities: Float32Array }>(
    'findPeriods',
  );
export const describeCycles =
  nativeRoutine<(samples: Float32Array, centres: Int32Array, periods: Float32Array) => Matrix>('describeCycles');

export const CYCLE_FEATURES = 214;

/** Only the telephone band is examined, so a recording's bandwidth tells the detector nothing. */
const RATE = 8000;
const FRAMING = { frameLengthMs: 30, frameShiftMs: 10 };
const CANDIDATES = 128;
const PLACES = 64;
/** A place's merit is its level in dB plus this times its periodicity, so that a loud knock loses to a quiet vowel. */
const PERIODICITY_DB = 50;
const MERIT_RANGE_DB = 25;
const DIGITAL_SILENCE_DB = -150;

/** In order, the indices of up to `count` of the highest values that are at least `floor`. */
function highest(values: Float32Array, count: number, floor: number): Int32Array {
  const least = values.length > count ? Math.max(floor, values.toSorted()[values.length - count]) : floor;
  const indices: number[] = [];
  for (let i = 0; i < values.length && indices.length < count; i++) if (values[i] >= least) indices.push(i);
  return Int32Array.from(indices);
}

/** places × CYCLE_FEATURES, at the recording's most clearly voiced places. Digital silence has no rows. */
export function voicedCycles(audio: Waveform): Matrix {
  const narrow = resample(audio, RATE);
  const levels = frameEnergy(narrow, FRAMING);
  const frames = highest(levels, CANDIDATES, DIGITAL_SILENCE_DB);
  const centres = frames.map((frame) => ((frame * FRAMING.frameShiftMs + FRAMING.frameLengthMs / 2) * RATE) / 1000);
  const { periods, periodicities } = findPeriods(narrow.samples, centres);
  const merits = periodicities.map((periodicity, i) => levels[frames[i]] + PERIODICITY_DB * periodicity);
  const chosen = highest(merits, PLACES, Math.max(...merits) - MERIT_RANGE_DB);
  return describeCycles(
    narrow.samples,
    chosen.map((i) => centres[i]),
    new Float32Array(chosen).map((i) => periods[i]),
  );
}
