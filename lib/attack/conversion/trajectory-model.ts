import {
  appendMlpgDeltas,
  conditionalFrames,
  joinRows,
  mlpg,
  prepareMapping,
  selectColumns,
  trainFullGmm,
  weightedSum,
  type FullGmm,
  type GmmMapping,
} from '../../dsp/index.js';
import { stackRows, type Matrix } from '../../runtime/arrays.js';
import { deriveSeed } from '../../runtime/random.js';
import { alignSpeech } from '../alignment.js';
import type { ParallelUtterance, VocoderFrames } from '../attack.js';
import { consuming, consumingAll } from './intermediates.js';
import { rescale, speechMoments } from './moments.js';
import { shapeOf } from './shape.js';
import { gaussiansFor } from './training-data.js';

/** Frames on each side of speech that are trained on too, since a verifier's deltas and RASTA filter reach into them. */
const MARGIN_FRAMES = 10;
/** The share of an utterance's mean spectrum that is put down to its channel, and taken out before mapping. */
export const CHANNEL_SHARE = 0.4;
const REALIGNMENTS = 2;
const ALIGNING_GAUSSIANS = 4;
/** On so little speech, several briefly trained GMMs, averaged, do better than one that has converged. */
const ENSEMBLE_SIZE = 4;
const EM_ITERATIONS = 3;
/** The weight of the pooled covariance in each Gaussian's, in training frames. */
const SHRINKAGE = 500;

/** frames × 60: the spectral shape, less the channel's share, and its deltas. */
export function trajectoryOf({ melCepstrum, speech }: VocoderFrames): Matrix {
  const shape = shapeOf(melCepstrum);
  const { mean } = speechMoments(shape, speech);
  const offsets = mean.map((value) => -CHANNEL_SHARE * value);
  rescale(shape, new Float64Array(shape.cols).fill(1), offsets);
  return consuming(shape, appendMlpgDeltas);
}

/** frames × 30: the mean of each mapping's likeliest shapes. */
export function generate(mappings: GmmMapping[], trajectory: Matrix): Matrix {
  const likeliest = mappings.map((mapping) => {
    const gaussians = conditionalFrames(mapping, trajectory);
    return consumingAll([gaussians.means, gaussians.precisions], () => mlpg(gaussians));
  });
  return consumingAll(likeliest, (shapes) =>
    weightedSum(shapes, new Float32Array(shapes.length).fill(1 / shapes.length)),
  );
}

function withMargins(speech: Uint8Array): Uint8Array {
  const widened = new Uint8Array(speech.length);
  for (let t = 0; t < speech.length; t++) {
    if (speech[t]) widened.fill(1, Math.max(0, t - MARGIN_FRAMES), t + MARGIN_FRAMES + 1);
  }
  return widened;
}

/** Neighbouring frames overlap by four fifths, so every second pair tells as much as all of them. */
function thinned(frameNumbers: Int32Array): Int32Array {
  return frameNumbers.filter((_, pair) => pair % 2 === 0);
}

function staticsOf(trajectory: Matrix): Matrix {
  return selectColumns(trajectory, { endColumn: trajectory.cols / 2 });
}

function train(frames: Matrix, gaussians: number, seed: number): FullGmm {
  return trainFullGmm(frames, { gaussians, shrinkage: SHRINKAGE, iterations: EM_ITERATIONS, seed });
}

/** GMMs over both speakers' trajectories. Converted speech aligns with the target's better than the source's does. */
export function trainTrajectoryModel(parallel: ParallelUtterance[], seed: number): FullGmm[] {
  const sources = parallel.map(({ source }) => trajectoryOf(source));
  const targets = parallel.map(({ target }) => trajectoryOf(target));
  /** pairs × 120, aligned by the shapes that `convert` makes of the source's trajectories. */
  const jointFrames = (convert: (trajectory: Matrix) => Matrix): Matrix => {
    const parts = parallel.map(({ source, target }, i) => {
      const path = consumingAll([convert(sources[i]), staticsOf(targets[i])], ([from, to]) =>
        alignSpeech(from, withMargins(source.speech), to, withMargins(target.speech)),
      );
      return joinRows(sources[i], thinned(path.source), targets[i], thinned(path.target));
    });
    return consumingAll(parts, stackRows);
  };

  let frames = jointFrames(staticsOf);
  for (let round = 0; round < REALIGNMENTS; round++) {
    const mapping = prepareMapping(consuming(frames, (joint) => train(joint, ALIGNING_GAUSSIANS, seed)));
    frames = jointFrames((trajectory) => generate([mapping], trajectory));
  }
  // With twice JD-GMM's dimensions, each Gaussian needs twice the speech.
  const gaussians = Math.max(ALIGNING_GAUSSIANS, gaussiansFor(parallel) / 2);
  return consumingAll([frames, ...sources, ...targets], () =>
    Array.from({ length: ENSEMBLE_SIZE }, (_, member) => train(frames, gaussians, deriveSeed(seed, member))),
  );
}
