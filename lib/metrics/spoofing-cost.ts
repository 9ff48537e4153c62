import { invalidArgument } from '../runtime/error.js';
import { minimumCost } from './detection-cost.js';
import { acceptRate, equalErrorRate, errorRates, highestRejected } from './error-rates.js';
import { sortBoth, sortScores, type Scores } from './sorted-scores.js';

export interface VerifierScores {
  genuine: Scores;
  impostor: Scores;
  spoof: Scores;
}

/** Higher means more likely bona fide. */
export interface CountermeasureScores {
  bonafide: Scores;
  spoof: Scores;
}

// ASVspoof's cost × prior for each kind of error.
const MISS = 1 * 0.9405;
const IMPOSTOR_ACCEPT = 10 * 0.0095;
const SPOOF_ACCEPT = 10 * 0.05;

/** ASVspoof 5's normalised a-DCF at the best threshold, for one score that must stop both impostors and spoofs. */
export function minADcf({ genuine, impostor, spoof }: VerifierScores): number {
  const [targets, others] = sortBoth(genuine, impostor);
  const cost = minimumCost(
    [targets, MISS],
    [
      [others, IMPOSTOR_ACCEPT],
      [sortScores(spoof, 'spoof'), SPOOF_ACCEPT],
    ],
  );
  return cost / Math.min(MISS, IMPOSTOR_ACCEPT + SPOOF_ACCEPT);
}

/**
 * The normalised t-DCF of ASVspoof 2019 or 2021 at the countermeasure's best threshold, with the verifier at its EER
 * threshold. It is undefined if the verifier leaves a countermeasure nothing to gain, or is worse than rejecting all.
 */
export function minTDcf(
  countermeasure: CountermeasureScores,
  verifier: VerifierScores,
  year: 2019 | 2021,
): number | undefined {
  if (year !== 2019 && year !== 2021) throw invalidArgument('2019 or 2021', 'year', year);
  const bonafide = sortScores(countermeasure.bonafide, 'countermeasure.bonafide');
  const spoof = sortScores(countermeasure.spoof, 'countermeasure.spoof');
  const classes = sortBoth(verifier.genuine, verifier.impostor);
  // The organisers' code sets the threshold on the highest score that the EER rejects. Published figures depend on it.
  const midway = equalErrorRate(...classes).threshold;
  const rejected = highestRejected(classes, midway);
  const threshold = rejected > -Infinity ? rejected : midway;
  const { far, frr } = errorRates(...classes, threshold);

  const verifierCost = MISS * frr + IMPOSTOR_ACCEPT * far;
  const missWeight = MISS - verifierCost;
  const spoofWeight = SPOOF_ACCEPT * acceptRate(sortScores(verifier.spoof, 'verifier.spoof'), threshold);
  const floor = year === 2021 ? verifierCost : 0;
  const defaultCost = floor + Math.min(missWeight, spoofWeight);
  if (missWeight < 0 || defaultCost === 0) return undefined;
  return (floor + minimumCost([bonafide, missWeight], [[spoof, spoofWeight]])) / defaultCost;
}
