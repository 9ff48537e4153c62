import { adaptMeans, scoreMeans, trainFullGmm, type Gmm, type Matrix } from 'voxproof/dsp';
import { rowRange } from '../../lib/runtime/arrays.js';
import { meanError, relativeError } from '../checks.js';
import { backgroundFrames, backgroundModel, joined, jointFrames, repeat, speakerFrames } from '../inputs.js';
import { dataTask, row, task, type Kernels, type Row, type Task } from '../row.js';

const DIMENSIONS = 36;
const RELEVANCE = 4;

const likelihoodRow = (id: string, gaussians: number, count: number, targets: Record<string, number> = {}): Row =>
  row({
    id,
    title: `GMM likelihood, D 36, K ${gaussians}, ${count.toLocaleString('en')} frames`,
    // Two multiply-adds for each frame, Gaussian and dimension.
    flops: 4 * DIMENSIONS * gaussians * count,
    input: () => ({ gmm: backgroundModel(gaussians), frames: backgroundFrames(count) }),
    kernel: ({ gmm, frames }, { frameLogLikelihoods }) => dataTask(() => frameLogLikelihoods(gmm, frames)),
    peers: {
      'scikit-learn': { task: 'models.sklearn_likelihood', target: targets.sklearn },
      Kaldi: { task: 'kaldi.likelihood', target: targets.kaldi },
    },
  });

const emIteration = {
  kernel: ({ gmm, frames }: { gmm: Gmm; frames: Matrix }, { refineGmm }: Kernels): Task =>
    task(
      () => refineGmm(gmm, frames).gmm,
      (next) => joined([next.weights, next.means.data, ('variances' in next ? next.variances : next.covariances).data]),
    ),
  peers: { 'scikit-learn': { task: 'models.sklearn_em', target: 5 } },
  check: relativeError(2e-3),
  slow: true,
};

function manyModelsRow(id: string, topGaussians?: number): Row {
  return row({
    id,
    title: `1,000 models, K 64, 320 frames, ${topGaussians ? `top ${topGaussians} Gaussians` : 'exact'}`,
    input() {
      const ubm = backgroundModel(64);
      const enrol = (speaker: number): Matrix => adaptMeans(ubm, speakerFrames(400, speaker, 1), RELEVANCE);
      return { ubm, models: repeat(1000, enrol), frames: speakerFrames(320) };
    },
    job: ({ ubm, models, frames }) => dataTask(() => scoreMeans(ubm, models, frames, { topGaussians })),
    peers: {
      '1,000 exact calls': {
        task: ({ ubm, models, frames }) => dataTask(() => models.map((means) => scoreMeans(ubm, [means], frames)[0])),
        target: 5,
      },
    },
    check: meanError(0.01, 'nats a frame'),
    slow: true,
  });
}

export const gmmRows = [
  likelihoodRow('gmm-64', 64, 20_011, { sklearn: 3.5 }),
  likelihoodRow('gmm-512', 512, 5003, { kaldi: 2.3 }),
  likelihoodRow('gmm-short', 64, 51),
  row({
    id: 'em-diagonal',
    title: 'EM iteration, D 36, K 512, 200,000 frames',
    input: () => ({ gmm: backgroundModel(512), frames: backgroundFrames(200_000) }),
    ...emIteration,
  }),
  row({
    id: 'em-full',
    title: 'EM iteration, full, D 60, K 32, 12,000 frames',
    input() {
      const frames = jointFrames(12_000);
      return { gmm: trainFullGmm(frames, { gaussians: 32, iterations: 3 }), frames };
    },
    ...emIteration,
  }),
  row({
    id: 'map',
    title: 'MAP adaptation, K 64, 750 frames',
    input: () => ({ ubm: backgroundModel(64), frames: speakerFrames(750) }),
    kernel: ({ ubm, frames }, kernels) => dataTask(() => kernels.adaptMeans(ubm, frames, RELEVANCE)),
  }),
  row({
    id: 'hmm',
    title: 'HMM score, 5 states × 64, 320 frames',
    input() {
      const ubm = backgroundModel(64);
      // The states are adapted to the frames' fifths, since hmmlearn cannot be told to end in the last.
      const frames = speakerFrames(320);
      const states = repeat(5, (i) => adaptMeans(ubm, rowRange(frames, 64 * i, 64 * (i + 1)), RELEVANCE));
      return { ubm, states, frames };
    },
    kernel: ({ ubm, states, frames }, { scoreHmms }) => dataTask(() => scoreHmms(ubm, [states], frames)),
    peers: { hmmlearn: { task: 'models.hmmlearn_score', target: 50 } },
    check: meanError(0.005, 'nats a frame'),
  }),
  manyModelsRow('many-models'),
  manyModelsRow('many-models-top', 16),
];
