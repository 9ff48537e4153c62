import { prepareMapping, type FullGmm } from '../../dsp/index.js';
import type { Matrix } from '../../runtime/arrays.js';
import type { ConversionAttack, ParallelUtterance, Spoofer, VocoderFrames } from '../attack.js';
import { consuming } from './intermediates.js';
import { averageMoments, rescale, speechMoments, type Moments } from './moments.js';
import { shapeOf, type ShapeMap } from './shape.js';
import { bothWays, usableUtterances } from './training-data.js';
import { CHANNEL_SHARE, generate, trainTrajectoryModel, trajectoryOf } from './trajectory-model.js';

/** How much of the lost variance is restored, on a log scale. All of it would amplify the mapping's errors too. */
const VARIANCE_RESTORED = 0.7;
const MAX_VARIANCE_RATIO = 16;

/**
 * Generates the likeliest trajectory, then widens it toward the target's global variance. The widening is measured on
 * the training speech, since a single word's variance says more about the word than about the speaker.
 */
function trajectoryMap(model: FullGmm[], parallel: ParallelUtterance[], reverse: boolean): ShapeMap {
  const mappings = model.map((joint) => prepareMapping(joint, { reverse }));
  const generateFor = (recording: VocoderFrames): Matrix =>
    consuming(trajectoryOf(recording), (trajectory) => generate(mappings, trajectory));
  const measure = (shape: Matrix, { speech }: VocoderFrames): Moments =>
    consuming(shape, () => speechMoments(shape, speech));
  const natural = averageMoments(parallel.map(({ target }) => measure(shapeOf(target.melCepstrum), target)));
  const generated = averageMoments(parallel.map(({ source }) => measure(generateFor(source), source)));
  const scales = natural.variance.map((variance, d) => {
    const ratio =
      variance < MAX_VARIANCE_RATIO * generated.variance[d] ? variance / generated.variance[d] : MAX_VARIANCE_RATIO;
    return ratio ** (VARIANCE_RESTORED / 2);
  });
  return (recording) => {
    const shape = generateFor(recording);
    const { mean } = speechMoments(shape, recording.speech);
    const offsets = mean.map((value, d) => (1 - scales[d]) * value + CHANNEL_SHARE * natural.mean[d]);
    rescale(shape, scales, offsets);
    return shape;
  };
}

/** An attack that converts whole trajectories. `spooferOf` says how they become sound. */
export function trajectoryAttack(
  spooferOf: (shapeMap: ShapeMap, parallel: ParallelUtterance[]) => Spoofer,
): ConversionAttack {
  return {
    kind: 'conversion',
    prepare(utterances, seed) {
      const parallel = usableUtterances(utterances);
      const model = trainTrajectoryModel(parallel, seed);
      return bothWays(parallel, (oriented, reverse) => spooferOf(trajectoryMap(model, oriented, reverse), oriented));
    },
  };
}
