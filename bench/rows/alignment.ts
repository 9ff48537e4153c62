import { appendMlpgDeltas, trainFullGmm } from 'voxproof/dsp';
import { noiseMatrix } from '../../test/support/numeric.js';
import { relativeError, shareOf } from '../checks.js';
import { gather, jointFrames, shapes } from '../inputs.js';
import { npmDtw } from '../peers/npm.js';
import { dataTask, row, task, type Row } from '../row.js';

const dtwRow = (id: string, firstRows: number, secondRows: number, target?: number): Row =>
  row({
    id,
    title: `DTW with path, D 30, ${firstRows} × ${secondRows}`,
    input: () => ({
      first: shapes({ speaker: 0, seconds: firstRows / 200 }),
      second: shapes({ speaker: 2, seconds: secondRows / 200 }),
    }),
    kernel: ({ first, second }, { dtw }) =>
      task(
        () => dtw(first, second),
        (path) => [path.cost, path.first.length],
      ),
    peers: { librosa: { task: 'models.librosa_dtw', target }, 'dynamic-time-warping': { task: npmDtw } },
  });

export const alignmentRows = [
  dtwRow('dtw', 640, 640, 12),
  dtwRow('dtw-short', 107, 123),
  row({
    id: 'nearest',
    title: 'Nearest frame, D 30, 640 in 12,000',
    flops: 2 * 30 * 640 * 12_000,
    input: () => ({ queries: shapes({ phrase: 99 }), candidates: gather(12_000, (phrase) => shapes({ phrase })) }),
    kernel: ({ queries, candidates }, { nearestFrames }) => dataTask(() => nearestFrames(queries, candidates).indices),
    peers: { faiss: { task: 'models.faiss_nearest', target: 2 } },
    check: shareOf('other neighbours', 0.005, (a, b) => a !== b),
  }),
  row({
    id: 'convert',
    title: 'JD-GMM mapping, K 32, 640 frames',
    input: () => ({
      joint: trainFullGmm(jointFrames(6000), { gaussians: 32, iterations: 3, shrinkage: 3000 }),
      frames: shapes({ phrase: 99 }),
    }),
    kernel({ joint, frames }, { prepareMapping, convertFrames }) {
      const mapping = prepareMapping(joint);
      return dataTask(() => convertFrames(mapping, frames));
    },
    // It takes each frame's likeliest Gaussian, where we weigh them all.
    peers: { SPTK: { task: 'sptk.conversion', check: relativeError(0.05) } },
  }),
  row({
    id: 'mlpg',
    title: 'MLPG, D 30, 640 frames',
    input() {
      const precisions = noiseMatrix(640, 60);
      return {
        means: appendMlpgDeltas(shapes({})),
        precisions: { ...precisions, data: precisions.data.map(Math.exp) },
      };
    },
    kernel: (frames, { mlpg }) => dataTask(() => mlpg(frames)),
  }),
  row({
    id: 'affine',
    title: 'Affine map, 318 × 200 × 100',
    flops: 2 * 318 * 200 * 100,
    input: () => ({ frames: noiseMatrix(318, 200), weights: noiseMatrix(200, 100, 2) }),
    kernel: ({ frames, weights }, { affineTransform }) => dataTask(() => affineTransform(frames, weights)),
  }),
];
