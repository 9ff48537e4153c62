import {
  bootstrapIntervals,
  detCurve,
  DETECTION_COSTS,
  equalErrorRate,
  errorRates,
  minADcf,
  minDcf,
  minTDcf,
  scoreHistogram,
  sortScores,
  type SpeakerTrials,
} from '../../metrics/index.js';
import { deriveSeed } from '../../runtime/random.js';
import { BASELINE, WRONG_PHRASE, type Speaker } from '../plan/plan.js';
import type { GenderGroup, ResultDetail, ResultRow } from './schema.js';
import type { Trials } from './trials.js';

const EXPOSED_SPEAKERS = 5;

export const GENDER_GROUPS: GenderGroup[] = ['m', 'f', 'all'];

export type ByGroup<Value> = Partial<Record<GenderGroup, Value>>;

/** One system under one attack. */
export interface Evaluation {
  system: string;
  attack: string;
  trainSize: number | null;
  speakers: Pick<Speaker, 'name' | 'group'>[];
  genuine: Trials;
  /** The baseline's impostor trials, which set the threshold. */
  zeroEffort: Trials;
  /** The trials that should be rejected: the attack's, or for the baseline, `zeroEffort` again. */
  impostor: Trials;
  hasDefences: boolean;
  fixedThresholds: ByGroup<number>;
  mcd: ByGroup<number | null>;
  seed: number;
}

export interface Finding {
  row: ResultRow;
  detail: ResultDetail;
}

export function isSpoofing(attack: string): boolean {
  return attack !== BASELINE && attack !== WRONG_PHRASE;
}

function mostExposed(
  { scores, claimed }: SpeakerTrials,
  threshold: number,
  speakers: Evaluation['speakers'],
): ResultDetail['mostExposed'] {
  const tallies = speakers.map(({ name }) => ({ speaker: name, trials: 0, accepted: 0 }));
  for (let i = 0; i < scores.length; i++) {
    tallies[claimed[i]].trials++;
    if (scores[i] >= threshold) tallies[claimed[i]].accepted++;
  }
  return tallies
    .filter(({ accepted }) => accepted > 0)
    .sort((a, b) => b.accepted / b.trials - a.accepted / a.trials)
    .slice(0, EXPOSED_SPEAKERS);
}

function spoofingCosts(
  { genuine, zeroEffort, impostor }: Evaluation,
  defended: boolean,
): Pick<ResultRow, 'aDcf' | 'tDcf'> {
  const alone = { genuine: genuine.scores, impostor: zeroEffort.scores, spoof: impostor.scores };
  if (!defended) return { aDcf: minADcf(alone) };
  return {
    aDcf: minADcf({
      genuine: genuine.defended().scores,
      impostor: zeroEffort.defended().scores,
      spoof: impostor.defended().scores,
    }),
    tDcf: minTDcf({ bonafide: genuine.margins, spoof: impostor.margins }, alone, 2021),
  };
}

const failures = ({ scores }: Trials): number =>
  scores.reduce((count, score) => count + Number(score === -Infinity), 0);

function measure(evaluation: Evaluation, gender: GenderGroup, threshold: number, defended: boolean): Finding {
  const { system, attack, trainSize } = evaluation;
  const identity = { system, gender, attack, trainSize, defended };
  const [genuine, impostor] = [evaluation.genuine, evaluation.impostor].map((trials) =>
    defended ? trials.defended() : trials,
  );
  const sorted = [sortScores(genuine.scores), sortScores(impostor.scores)] as const;
  return {
    row: {
      ...identity,
      genuine: evaluation.genuine.count,
      impostor: evaluation.impostor.count,
      failedGenuine: failures(evaluation.genuine),
      failedImpostor: failures(evaluation.impostor),
      eer: equalErrorRate(...sorted).eer,
      minDcf: minDcf(...sorted, DETECTION_COSTS.sre2006),
      threshold,
      ...errorRates(...sorted, threshold),
      ...bootstrapIntervals(genuine, impostor, { threshold, seed: deriveSeed(evaluation.seed, 'bootstrap', gender) }),
      mcd: evaluation.mcd[gender] ?? null,
      ...(isSpoofing(attack) && spoofingCosts(evaluation, defended)),
    },
    detail: {
      ...identity,
      det: detCurve(...sorted),
      histogram: scoreHistogram(...sorted),
      mostExposed: mostExposed(impostor, threshold, evaluation.speakers),
    },
  };
}

/** A finding for each gender that has trials of every kind, without defences and with them at the same threshold. */
export function evaluate(evaluation: Evaluation): Finding[] {
  return GENDER_GROUPS.flatMap((gender) => {
    const [genuine, zeroEffort, impostor] = [evaluation.genuine, evaluation.zeroEffort, evaluation.impostor].map(
      (trials) =>
        gender === 'all' ? trials : trials.against((speaker) => evaluation.speakers[speaker].group === gender),
    );
    if ([genuine, zeroEffort, impostor].some(({ count }) => count === 0)) return [];
    const { fixedThresholds } = evaluation;
    const threshold =
      fixedThresholds[gender] ?? fixedThresholds.all ?? equalErrorRate(genuine.scores, zeroEffort.scores).threshold;
    const settings = evaluation.hasDefences ? [false, true] : [false];
    return settings.map((defended) =>
      measure({ ...evaluation, genuine, zeroEffort, impostor }, gender, threshold, defended),
    );
  });
}

/** By gender, keeping the order of the attacks within each. */
export function inTableOrder(findings: Finding[]): Finding[] {
  return GENDER_GROUPS.flatMap((gender) => findings.filter(({ row }) => row.gender === gender));
}
