export { bootstrapIntervals, type BootstrapOptions, type Interval } from './bootstrap.js';
export { detCurve, scoreHistogram, type DetCurve, type ScoreHistogram } from './curves.js';
export { actualDcf, DETECTION_COSTS, minDcf, type DetectionCosts } from './detection-cost.js';
export { acceptRate, equalErrorRate, errorRates, type EqualErrorRate, type ErrorRates } from './error-rates.js';
export type { SpeakerTrials } from './pair-counts.js';
export { sortScores, type Scores, type SortedScores } from './sorted-scores.js';
export { minADcf, minTDcf, type CountermeasureScores, type VerifierScores } from './spoofing-cost.js';
