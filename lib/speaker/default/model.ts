import type { Matrix } from '../../runtime/arrays.js';
import { invalidArgument } from '../../runtime/error.js';
import type { Projections } from './embedding.js';
import type { Bandwidth } from './front-end.js';
import type { Mixtures } from './mixture.js';
import type { MeasureWeights } from './verdict.js';

export const VOICE_FRAMES = 512;

/** What people in general sound like, once projected. */
export interface Background {
  mixtures: Mixtures;
  /** VOICE_FRAMES frames of the fine view, drawn at random. */
  voices: Matrix;
}

export type Space = Projections & Background;

export interface Calibration extends MeasureWeights {
  /** A score for each false-accept rate in THRESHOLD_STEPS. */
  thresholds: Float32Array;
}

export interface BandModel {
  space: Space;
  calibration: Calibration;
}

/** Plain data. */
export interface SpeakerModel extends Record<Bandwidth, BandModel> {
  /** A hash of its content. */
  id: string;
}

const DEFAULT_TARGET_FAR = 0.01;
export const THRESHOLD_STEPS = [0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 1e-4, 1e-5, 1e-6];

function interpolate(thresholds: Float32Array, rate: number): number {
  const next = Math.max(
    THRESHOLD_STEPS.findIndex((step) => step <= rate),
    1,
  );
  const share =
    Math.log(rate / THRESHOLD_STEPS[next - 1]) / Math.log(THRESHOLD_STEPS[next] / THRESHOLD_STEPS[next - 1]);
  return thresholds[next - 1] + share * (thresholds[next] - thresholds[next - 1]);
}

/** Accept when score ≥ this: at most `targetFar` of same-gender impostors who know the phrase passed in calibration. */
export function thresholdFor({ wide, narrow }: SpeakerModel, targetFar = DEFAULT_TARGET_FAR): number {
  const [highest, lowest] = [THRESHOLD_STEPS[0], THRESHOLD_STEPS[THRESHOLD_STEPS.length - 1]];
  if (typeof targetFar !== 'number' || !(targetFar >= lowest && targetFar <= highest)) {
    throw invalidArgument(`a fraction from ${lowest} to ${highest}`, 'targetFar', targetFar);
  }
  return Math.max(...[wide, narrow].map(({ calibration }) => interpolate(calibration.thresholds, targetFar)));
}
