import {
  appendMlpgDeltas,
  conditionalFrames,
  joinRows,
  mlpg,
  prepareMapping,
  trainFullGmm,
  type FullGmm,
  type GmmMapping,
} from '../../dsp/index.js';
import { stackRows, zeroMatrix, type Matrix } from '../../runtime/arrays.js';
import { deriveSeed } from '../../runtime/random.js';
import { alignSpeech } from '../alignment.js';
import type { Alignment, ParallelUtterance, VocoderFrames } from '../attack.js';
import { rescaled, speechMoments } from './moments.js';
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

interface Trajectory {
  /** frames × 30: the spectral shape, less the channel's share. */
  shape: Matrix;
  /** frames × 60: with deltas. */
  features: Matrix;
  /** The speech frames and their margins. */
  trained: Uint8Array;
}

function withMargins(speech: Uint8Array): Uint8Array {
  const widened = new Uint8Array(speech.length);
  for (let t = 0; t < speech.length; t++) {
    if (speech[t]) widened.fill(1, Math.max(0, t - MARGIN_FRAMES), t + MARGIN_FRAMES + 1);
  }
  return widened;
}

export function trajectoryOf({ melCepstrum, speech }: VocoderFrames): Trajectory {
  const recorded = shapeOf(melCepstrum);
  const { mean } = speechMoments(recorded, speech);
  const shape = rescaled(
    recorded,
    mean.map(() => 1),
    mean.map((value) => -CHANNEL_SHARE * value),
  );
  return { shape, features: appendMlpgDeltas(shape), trained: withMargins(speech) };
}

/** The mean of each mapping's likeliest trajectory. */
export function generate(mappings: GmmMapping[], { features, shape }: Trajectory): Matrix {
  const mean = zeroMatrix(shape.rows, shape.cols);
  for (const mapping of mappings) {
    const { data } = mlpg(conditionalFrames(mapping, features));
    for (let i = 0; i < data.length; i++) mean.data[i] += data[i] / mappings.length;
  }
  return mean;
}

/** Neighbouring frames overlap by four fifths, so every second pair tells as much as all of them. */
function jointFrames(sources: Trajectory[], targets: Trajectory[], alignments: Alignment[]): Matrix {
  const thinned = (frames: Int32Array): Int32Array => frames.filter((_, pair) => pair % 2 === 0);
  return stackRows(
    alignments.map(({ source, target }, i) =>
      joinRows(sources[i].features, thinned(source), targets[i].features, thinned(target)),
    ),
  );
}

/** GMMs over both speakers' shapes and deltas. Converted speech aligns with the target's better than the source's does. */
export function trainTrajectoryModel(parallel: ParallelUtterance[], seed: number): FullGmm[] {
  const sources = parallel.map(({ source }) => trajectoryOf(source));
  const targets = parallel.map(({ target }) => trajectoryOf(target));
  const alignedFrames = (shapes: Matrix[]): Matrix =>
    jointFrames(
      sources,
      targets,
      shapes.map((shape, i) => alignSpeech(shape, sources[i].trained, targets[i].shape, targets[i].trained)),
    );
  const train = (frames: Matrix, gaussians: number, member: number): FullGmm =>
    trainFullGmm(frames, {
      gaussians,
      shrinkage: SHRINKAGE,
      iterations: EM_ITERATIONS,
      seed: deriveSeed(seed, member),
    });

  let frames = alignedFrames(sources.map(({ shape }) => shape));
  for (let round = 0; round < REALIGNMENTS; round++) {
    const mapping = prepareMapping(train(frames, ALIGNING_GAUSSIANS, 0));
    frames = alignedFrames(sources.map((source) => generate([mapping], source)));
  }
  // With twice JD-GMM's dimensions, each Gaussian needs twice the speech.
  const gaussians = Math.max(ALIGNING_GAUSSIANS, gaussiansFor(parallel) / 2);
  return Array.from({ length: ENSEMBLE_SIZE }, (_, member) => train(frames, gaussians, member));
}
