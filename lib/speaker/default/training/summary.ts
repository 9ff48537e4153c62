import { acceptRate, equalErrorRate, errorRates } from '../../../metrics/index.js';
import { BANDWIDTHS, type Bandwidth } from '../front-end.js';
import { judge } from '../measures.js';
import { thresholdFor } from '../model.js';
import type { TrainingResult } from './train.js';
import type { TrialKind } from './trials.js';

/** Rates are fractions. FAR, FRR and wrong phrases accepted are at the default threshold. */
export interface CalibrationRow {
  bandwidth: Bandwidth;
  degraded: boolean;
  genuine: number;
  impostor: number;
  eer: number;
  far: number;
  frr: number;
  /** Absent if no speaker left out had two phrases. */
  wrongPhrase?: number;
}

/** A row for each bandwidth and condition that had both genuine and impostor trials. */
export function summariseCalibration({ model, trials }: TrainingResult): CalibrationRow[] {
  const threshold = thresholdFor(model);
  return BANDWIDTHS.flatMap((bandwidth) =>
    [false, true].flatMap((degraded) => {
      const scores = (kind: TrialKind): number[] =>
        trials[bandwidth]
          .filter((trial) => trial.kind === kind && trial.degraded === degraded)
          .map(({ measures }) => judge(measures, model[bandwidth].calibration).score);
      const [genuine, impostor, wrongPhrase] = [scores('genuine'), scores('impostor'), scores('wrongPhrase')];
      if (genuine.length === 0 || impostor.length === 0) return [];
      return {
        bandwidth,
        degraded,
        genuine: genuine.length,
        impostor: impostor.length,
        eer: equalErrorRate(genuine, impostor).eer,
        ...errorRates(genuine, impostor, threshold),
        wrongPhrase: wrongPhrase.length > 0 ? acceptRate(wrongPhrase, threshold) : undefined,
      };
    }),
  );
}

export function formatCalibration(rows: readonly CalibrationRow[]): string {
  const percent = (rate?: number): string => (rate === undefined ? '-' : `${(100 * rate).toFixed(2)}%`);
  const line = (name: string, ...cells: (string | number)[]): string =>
    name.padEnd(28) + cells.map((cell) => String(cell).padStart(10)).join('');
  return [
    line('Speakers left out', 'Genuine', 'Impostor', 'EER', 'FAR', 'FRR', '  Wrong phrase'),
    ...rows.map(({ bandwidth, degraded, genuine, impostor, eer, far, frr, wrongPhrase }) =>
      line(
        `${bandwidth} band, ${degraded ? 'other channel' : 'as recorded'}`,
        genuine,
        impostor,
        ...[eer, far, frr].map(percent),
        percent(wrongPhrase).padStart(14),
      ),
    ),
  ].join('\n');
}
