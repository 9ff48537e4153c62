import { invalidArgument, VoxproofError } from '../runtime/error.js';
import { cllr, minCllr } from './cllr.js';
import { rocchEer } from './convex-hull.js';
import { detCurve, type DetCurve } from './curves.js';
import { actualDcf, DETECTION_COSTS, minDcf, type DetectionCosts } from './detection-cost.js';
import { acceptRate, equalErrorRate, errorRates } from './error-rates.js';
import type { ScoreFile } from './lists/read-scores.js';
import { joined, type LabelledScores } from './lists/score-groups.js';
import { sortScores, type SortedScores } from './sorted-scores.js';
import { minADcf, minTDcf, type VerifierScores } from './spoofing-cost.js';
import type { AttackSummary, ClassCounts, Summary, TandemCosts } from './summary.js';

export interface EvaluationOptions {
  /** Where FAR, FRR and the spoof accept rate are measured. Default: the EER threshold of these scores. */
  threshold?: number;
  /** Default: Kaldi's for a verifier, ASVspoof 5's for a countermeasure. */
  costs?: DetectionCosts;
  /** The verifier that a countermeasure guards, for the t-DCFs. */
  verifier?: LabelledScores;
  /** Counts failures to acquire as rejections, as a study does. Default: leaves them out. */
  rejectFailures?: boolean;
}

const invalidScores = (message: string): VoxproofError => new VoxproofError('INVALID_SCORES', message);

function countFailures(scores: Float64Array): number {
  let failures = 0;
  for (let i = 0; i < scores.length; i++) if (scores[i] === -Infinity) failures++;
  return failures;
}

/** The measures of one score file, which share one sort of each class. */
export class Evaluation {
  readonly #genuine: SortedScores;
  readonly #impostor?: SortedScores;
  readonly #spoof?: SortedScores;
  readonly #others: SortedScores;

  constructor(
    private readonly file: ScoreFile,
    private readonly options: EvaluationOptions = {},
  ) {
    if (!(file?.attacks instanceof Map)) throw invalidArgument("readScores's result", 'file', file);
    const genuine = this.#sorted(file.genuine);
    this.#impostor = this.#sorted(file.impostor);
    this.#spoof = this.#sorted(file.spoof);
    const others = file.impostor.length > 0 ? this.#impostor : this.#spoof;
    if (!genuine || !others) throw invalidScores(`No ${genuine ? 'impostor or spoofed' : 'genuine'} trial has a score`);
    this.#genuine = genuine;
    this.#others = others;
  }

  eerThreshold(): number {
    return equalErrorRate(this.#genuine, this.#others).threshold;
  }

  /** Genuine trials against the impostors, and against the spoofs. */
  detCurves(): (DetCurve & { label: string })[] {
    return Object.entries({ Impostors: this.#impostor, Spoofs: this.#spoof }).flatMap(([label, scores]) =>
      scores ? [{ label, ...detCurve(this.#genuine, scores) }] : [],
    );
  }

  summary(): Summary {
    const { file, options } = this;
    const [genuine, impostor, spoof] = [this.#genuine, this.#impostor, this.#spoof];
    const pair = [genuine, this.#others] as const;
    const counted = (count: (scores: Float64Array) => number): ClassCounts => ({
      genuine: count(file.genuine),
      impostor: count(file.impostor),
      spoof: count(file.spoof),
    });
    const { eer, threshold: eerThreshold } = equalErrorRate(...pair);
    const { threshold = eerThreshold, costs = DETECTION_COSTS[file.kind === 'verifier' ? 'kaldi' : 'asvspoof5'] } =
      options;
    const { far, frr } = errorRates(...pair, threshold);
    const tandem = this.#tandem();
    const attacks = [...file.attacks].map(([attack, scores]): AttackSummary => {
      const sorted = this.#sorted(scores);
      const rates = sorted && { eer: equalErrorRate(genuine, sorted).eer, acceptRate: acceptRate(sorted, threshold) };
      return { attack, trials: scores.length, ...rates, ...tandem?.costs(attack) };
    });
    return {
      kind: file.kind,
      trials: counted((scores) => scores.length),
      failures: counted(countFailures),
      failuresRejected: options.rejectFailures ?? false,
      eer,
      eerThreshold,
      rocchEer: rocchEer(...pair),
      costs,
      minDcf: minDcf(...pair, costs),
      actDcf: actualDcf(...pair, costs),
      cllr: genuine.failures === 0 ? cllr(...pair) : undefined,
      minCllr: minCllr(...pair),
      threshold,
      far,
      frr,
      hter: (far + frr) / 2,
      spoofAcceptRate: spoof && acceptRate(spoof, threshold),
      spoofEer: impostor && spoof && equalErrorRate(genuine, spoof).eer,
      minADcf: impostor && spoof && minADcf({ genuine, impostor, spoof }),
      verifierEer: tandem?.verifierEer,
      ...tandem?.costs(),
      attacks: attacks.sort((a, b) => a.attack.localeCompare(b.attack, 'en', { numeric: true })),
    };
  }

  #sorted(scores: Float64Array | undefined): SortedScores | undefined {
    if (!scores) return undefined;
    const leaveOut = !this.options.rejectFailures && scores.includes(-Infinity);
    const kept = leaveOut ? scores.filter((score) => score !== -Infinity) : scores;
    return kept.length > 0 ? sortScores(kept) : undefined;
  }

  #tandem(): { verifierEer: number; costs: (attack?: string) => TandemCosts } | undefined {
    const { file } = this;
    const verifier = this.options.verifier ?? file.tandem?.verifier;
    if (!verifier) return undefined;
    if (!file.tandem && file.kind !== 'countermeasure') {
      throw invalidScores("A t-DCF needs a countermeasure's scores (bonafide and spoof) beside the verifier's");
    }
    const [genuine, impostor, spoof] = [verifier.genuine, verifier.impostor, verifier.spoof].map((scores) =>
      this.#sorted(scores),
    );
    if (!genuine || !impostor || !spoof) {
      throw invalidScores("A t-DCF needs the verifier's scores of target, nontarget and spoof trials");
    }
    const countermeasure = file.tandem?.countermeasure ?? file;
    const bonafide = this.#sorted(joined([countermeasure.genuine, countermeasure.impostor]));
    const costs = (attack?: string): TandemCosts => {
      const detected = this.#sorted(attack ? countermeasure.attacks.get(attack) : countermeasure.spoof);
      const verified = attack ? this.#sorted(verifier.attacks.get(attack)) : spoof;
      if (!bonafide || !detected || !verified) return {};
      const scores: VerifierScores = { genuine, impostor, spoof: verified };
      const cost = (year: 2019 | 2021): number | undefined => minTDcf({ bonafide, spoof: detected }, scores, year);
      return { minTDcf2019: cost(2019), minTDcf2021: cost(2021) };
    };
    return { verifierEer: equalErrorRate(genuine, impostor).eer, costs };
  }
}
