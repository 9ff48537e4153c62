import { DETECTION_COSTS, equalErrorRate, minDcf, sortScores } from 'voxproof/metrics';
import { eerAndMinDcf } from '../../test/reference/metrics/error-rates.js';
import { seededNoise } from '../../test/support/numeric.js';
import { dataTask, row, task, TWIN } from '../row.js';

const costs = DETECTION_COSTS.sre2006;

export const metricRows = [
  row({
    id: 'eer',
    title: 'EER and minDCF, 1,000,000 scores',
    input: () => ({
      genuine: seededNoise(100_000, 1).map((score) => score + 3),
      impostor: seededNoise(900_000, 2),
      costs,
    }),
    job: (scores) =>
      dataTask(() => {
        const [genuine, impostor] = [sortScores(scores.genuine), sortScores(scores.impostor)];
        return [equalErrorRate(genuine, impostor).eer, minDcf(genuine, impostor, costs)];
      }),
    peers: {
      'scikit-learn': { task: 'models.sklearn_error_rates', target: 8 },
      [TWIN]: {
        task: ({ genuine, impostor }) =>
          task(
            () => eerAndMinDcf(genuine, impostor, costs),
            (rates) => [rates.eer, rates.minDcf],
          ),
      },
    },
  }),
];
