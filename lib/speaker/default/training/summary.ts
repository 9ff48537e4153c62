import { acceptRate, equalErrorRate, errorRates } from '../../../metrics/index.js';
import { BANDWIDTHS, type Bandwidth } from '../front-end.js';
import { judge } from '../verdict.js';
import { thresholdFor } from '../model.js';
import type { TrainingResult } from './train.js';
import { CONDITIONS, type Condition, type TrialKind } from './trials.js';

/** Rates are fractions. FAR, FRR and wrong phrases accepted are at the default threshold. */
interface CalibrationRow {
  bandwidth: Bandwidth;
  condition: Condition;
  genuine: number;
  impostor: number;
  eer: number;
  far: number;
  frr: number;
  /** Absent if no speaker left out had two phrases. */
  wrongPhrase?: number;
}

/** A row for each bandwidth and condition that had both genuine and impostor trials. */
function summariseCalibration({ model, trials }: TrainingResult): CalibrationRow[] {
  const threshold = thresholdFor(model);
  return BANDWIDTHS.flatMap((bandwidth) =>
    CONDITIONS.flatMap((condition) => {
      const scores = (kind: TrialKind): number[] =>
        trials[bandwidth]
          .filter((trial) => trial.kind === kind && trial.condition === condition)
          .map(({ measures }) => judge(measures, model[bandwidth].calibration).score);
      const [genuine, impostor, wrongPhrase] = [scores('genuine'), scores('impostor'), scores('wrongPhrase')];
      if (genuine.length === 0 || impostor.length === 0) return [];
      return {
        bandwidth,
        condition,
        genuine: genuine.length,
        impostor: impostor.length,
        eer: equalErrorRate(genuine, impostor).eer,
        ...errorRates(genuine, impostor, threshold),
        wrongPhrase: wrongPhrase.length > 0 ? acceptRate(wrongPhrase, threshold) : undefined,
      };
    }),
  );
}

export function formatCalibration(result: TrainingResult): string {
  const percent = (rate?: number): string => (rate === undefined ? '-' : `${(100 * rate).toFixed(2)}%`);
  const line = (name: string, ...cells: (string | number)[]): string =>
    name.padEnd(30) + cells.map((cell) => String(cell).padStart(10)).join('');
  return [
    line('Speakers left out', 'Genuine', 'Impostor', 'EER', 'FAR', 'FRR', '  Wrong phrase'),
    ...summariseCalibration(result).map(({ bandwidth, condition, genuine, impostor, eer, far, frr, wrongPhrase }) =>
      line(
        `${bandwidth} band, ${condition}`,
        genuine,
        impostor,
        ...[eer, far, frr].map(percent),
        percent(wrongPhrase).padStart(14),
      ),
    ),
  ].join('\n');
}
