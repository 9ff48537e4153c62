import type { DetectionCosts } from './detection-cost.js';
import type { ErrorRates } from './error-rates.js';
import type { LabelledScores } from './lists/score-groups.js';

export interface ClassCounts {
  genuine: number;
  impostor: number;
  spoof: number;
}

export interface TandemCosts {
  minTDcf2019?: number;
  minTDcf2021?: number;
}

export interface AttackSummary extends TandemCosts {
  attack: string;
  trials: number;
  /** Against the genuine trials. Absent, like `acceptRate`, if no trial of the attack has a score. */
  eer?: number;
  acceptRate?: number;
}

/** Rates are fractions. Genuine trials are set against the impostors or, if there are none, against the spoofs. */
export interface Summary extends ErrorRates, TandemCosts {
  kind: LabelledScores['kind'];
  /** With the failures to acquire. */
  trials: ClassCounts;
  failures: ClassCounts;
  failuresRejected: boolean;
  eer: number;
  eerThreshold: number;
  rocchEer: number;
  costs: DetectionCosts;
  minDcf: number;
  actDcf: number;
  /** Absent if a genuine failure to acquire counts as a rejection, which makes it infinite. */
  cllr?: number;
  minCllr: number;
  /** Of `far`, `frr`, `hter` and the accept rates. */
  threshold: number;
  hter: number;
  spoofAcceptRate?: number;
  /** Genuine against spoofed trials, where there are impostors too. */
  spoofEer?: number;
  minADcf?: number;
  /** Of the verifier in the t-DCFs. */
  verifierEer?: number;
  attacks: AttackSummary[];
}
