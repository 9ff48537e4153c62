import { frameEnergy, joinRows, resample } from '../../dsp/index.js';
import { TELEPHONE_RATE, zeroMatrix, type Matrix, type Waveform } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';
import { CYCLE_FEATURES, describeCycles, findPeriods } from './cycles.js';
import { describeModulation, FRAMING, MODULATION_FEATURES } from './modulation.js';

export const PLACE_FEATURES = CYCLE_FEATURES + MODULATION_FEATURES;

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

function centreOf(frame: number): number {
  return ((frame * FRAMING.frameShiftMs + FRAMING.frameLengthMs / 2) * TELEPHONE_RATE) / 1000;
}

/**
 * places × PLACE_FEATURES, at the recording's most clearly voiced places. Digital silence has none. Only the telephone
 * band is examined, so a recording's bandwidth tells the detector nothing.
 */
export function describePlaces(audio: Waveform): Matrix {
  const narrow = resample(audio, TELEPHONE_RATE);
  const levels = frameEnergy(narrow, FRAMING);
  const loudest = highest(levels, CANDIDATES, DIGITAL_SILENCE_DB);
  if (loudest.length === 0) return zeroMatrix(0, PLACE_FEATURES);

  const { periods, periodicities } = findPeriods(narrow.samples, loudest.map(centreOf));
  const merits = periodicities.map((periodicity, i) => levels[loudest[i]] + PERIODICITY_DB * periodicity);
  const chosen = highest(merits, PLACES, Math.max(...merits) - MERIT_RANGE_DB);
  const frames = chosen.map((i) => loudest[i]);
  const cycles = describeCycles(
    narrow.samples,
    frames.map(centreOf),
    new Float32Array(chosen).map((i) => periods[i]),
  );
  const modulation = describeModulation(narrow, frames);

  const rows = frames.map((_, i) => i);
  const places = joinRows(cycles, rows, modulation, rows);
  release(cycles, modulation, narrow.samples === audio.samples ? undefined : narrow.samples);
  return places;
}
