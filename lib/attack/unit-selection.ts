import { gatherRows, nearestFrames, selectFrames } from '../dsp/index.js';
import { stackRows, type Matrix } from '../runtime/arrays.js';
import { lazy } from '../runtime/collections.js';
import { WITHOUT_C0 } from './alignment.js';
import type { AttackSettings, ConversionAttack, ParallelUtterance, VocoderFrames } from './attack.js';
import { consuming, consumingAll } from './conversion/intermediates.js';
import { resynthesising } from './conversion/resynthesis.js';
import { shapeOf, type ShapeMap } from './conversion/shape.js';
import { bothWays, usableUtterances } from './conversion/training-data.js';

/** The source's units: the speech frames of its training utterances, in order. */
function sourceUnits(training: VocoderFrames[]): Matrix {
  return consumingAll(
    training.map(({ melCepstrum, speech }) => selectFrames(melCepstrum, speech)),
    stackRows,
  );
}

function nearestUnits({ melCepstrum }: VocoderFrames, units: Matrix): Int32Array {
  return nearestFrames(melCepstrum, units, WITHOUT_C0).indices;
}

/** For each of the source's units, the target's frame that is aligned with it: the middle one, if there are several. */
function pairedShapes({ target, alignment }: ParallelUtterance): Matrix {
  const chosen: number[] = [];
  for (let start = 0, end = 1; end <= alignment.source.length; end++) {
    if (alignment.source[end] === alignment.source[start]) continue;
    chosen.push(alignment.target[Math.floor((start + end - 1) / 2)]);
    start = end;
  }
  return consuming(gatherRows(target.melCepstrum, Int32Array.from(chosen)), shapeOf);
}

function selectingUnits(parallel: ParallelUtterance[], surveysApply: boolean): ShapeMap {
  const units = lazy(() => sourceUnits(parallel.map(({ source }) => source)));
  const targetShapes = consumingAll(parallel.map(pairedShapes), stackRows);
  return (recording, survey) =>
    gatherRows(targetShapes, survey && surveysApply ? survey : nearestUnits(recording, units()));
}

/** Replaces each frame with a real one of the target's: the one aligned with the source's nearest training frame. */
export function unitSelectionAttack({ vocoder }: AttackSettings): ConversionAttack {
  return {
    kind: 'conversion',
    survey(training, recordings) {
      const units = sourceUnits(training);
      return recordings.map((recording) => (units.rows > 0 ? nearestUnits(recording, units) : new Int32Array()));
    },
    prepare(utterances) {
      const parallel = usableUtterances(utterances);
      // A survey counts the units of every utterance, even one that this target was silent in.
      const surveysApply = parallel.length === utterances.length;
      return bothWays(parallel, (oriented) =>
        resynthesising(selectingUnits(oriented, surveysApply), oriented, vocoder),
      );
    },
  };
}
