// The tables of docs/detector.md.
import type { DetectorModel } from '../../lib/defence/detector/index.js';
import { logOdds } from '../../lib/defence/detector/network.js';
import { equalErrorRate } from '../../lib/metrics/index.js';
import type { Matrix } from '../../lib/runtime/arrays.js';
import { trainLfccGmm } from './lfcc-gmm.js';
import { CONDITIONS } from './measuring-clips.js';
import { RESYNTHESISING, VOCODERS } from './spoofs.js';
import { CORPORA } from './training-clips.js';
import { trainOn, type LabelledExample } from './training.js';

export type Measured = LabelledExample & { cepstra: Matrix };

const CONVERSIONS = [...RESYNTHESISING, 'differential'];
/** The detectors that leave something out are trained more briefly than the bundled one. */
const BRIEF_STEPS = 4000;

const percent = (rate: number): string => (100 * rate).toFixed(2);

/** The share of the examples that are judged wrongly, and how many examples there are. */
function errors({ layers, threshold }: DetectorModel, examples: LabelledExample[]): string {
  const wrong = examples.filter(({ places, spoofed }) => logOdds(layers, places) >= threshold === spoofed);
  return examples.length === 0 ? '' : `${percent(wrong.length / examples.length)} of ${examples.length}`;
}

const byMethod = <T extends LabelledExample>(examples: T[], ...names: string[]): T[] =>
  examples.filter(({ method, vocoder }) => names.includes(method) || names.includes(vocoder ?? ''));
const asRecorded = (tests: Measured[]): Measured[] => tests.filter(({ condition }) => condition === 'as recorded');

function table<Row>(names: string[], rowOf: (name: string) => Row): Record<string, Row> {
  return Object.fromEntries(names.map((name) => [name, rowOf(name)]));
}

export function errorsByCondition(model: DetectorModel, tests: Measured[]): object {
  return table(CONDITIONS, (condition) => {
    const heard = tests.filter((test) => test.condition === condition);
    return {
      ...table(['genuine', ...CONVERSIONS], (method) => errors(model, byMethod(heard, method))),
      ...table(VOCODERS, (vocoder) => errors(model, byMethod(byMethod(heard, 'vocoded'), vocoder))),
    };
  });
}

export function besideBaseline(model: DetectorModel, training: Measured[], tests: Measured[]): object {
  const cepstraOf = (spoofed: boolean): Matrix[] =>
    training.filter((one) => one.spoofed === spoofed).map(({ cepstra }) => cepstra);
  const baseline = trainLfccGmm(cepstraOf(false), cepstraOf(true));
  const scored = asRecorded(tests).map((test) => ({
    ...test,
    detector: logOdds(model.layers, test.places),
    baseline: baseline(test.cepstra),
  }));
  return table(['all conversions', ...CONVERSIONS, 'vocoded'], (name) => {
    const [genuine, spoofed] = [['genuine'], name === 'all conversions' ? CONVERSIONS : [name]].map((names) =>
      byMethod(scored, ...names),
    );
    const eer = (system: 'detector' | 'baseline'): string =>
      percent(
        equalErrorRate(
          genuine.map((one) => one[system]),
          spoofed.map((one) => one[system]),
        ).eer,
      );
    return { detector: eer('detector'), 'LFCC-GMM': eer('baseline') };
  });
}

export function withAttackLeftOut(training: Measured[], tests: Measured[]): object {
  // Morphing is near kin to differential conversion, so the last row leaves out both.
  return table([...VOCODERS, ...CONVERSIONS, 'differential, morphed'], (list) => {
    const names = list.split(', ');
    const leftOut = new Set(byMethod(training, ...names));
    const { model } = trainOn(
      training.filter((example) => !leftOut.has(example)),
      BRIEF_STEPS,
    );
    return table(['genuine', 'left out'], (kind) =>
      errors(model, byMethod(asRecorded(tests), kind === 'genuine' ? kind : names[0])),
    );
  });
}

/** Tested on the left-out corpus's clips that went through no device or codec after they were made. */
export function withCorpusLeftOut(training: LabelledExample[]): object {
  return table(CORPORA, (name) => {
    const { model } = trainOn(
      training.filter(({ corpus }) => corpus !== name),
      BRIEF_STEPS,
    );
    const tests = training.filter(({ corpus, condition }) => corpus === name && condition === 'clean');
    return table(['genuine', ...VOCODERS, 'differential'], (kind) => errors(model, byMethod(tests, kind)));
  });
}
