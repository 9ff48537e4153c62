import { adaptMeans, gatherRows, trainGmm } from '../../../dsp/index.js';
import { rowRange, stackRows, type Matrix } from '../../../runtime/arrays.js';
import { VoxproofError } from '../../../runtime/error.js';
import { release } from '../../../runtime/memory.js';
import { Random } from '../../../runtime/random.js';
import type { Embedding } from '../embedding.js';
import { byStream, GAUSSIANS } from '../mixture.js';
import { VOICE_FRAMES, type Background } from '../model.js';

const ITERATIONS = 10;
/** More frames than this are sampled. */
const MAX_FRAMES = 60_000;
/** In frames: a Gaussian of an adapted model moves halfway once it has heard this many. */
const RELEVANCE = 100;

function sampleRows(frames: Matrix, count: number, random: Random): Matrix {
  return gatherRows(
    frames,
    Int32Array.from({ length: count }, () => random.integer(frames.rows)),
  );
}

/** What these recordings sound like: on their own, or mixed with `base`. */
export function fitBackground(recordings: readonly Embedding[], seed: number, base?: Background): Background {
  if (base && recordings.length === 0) return { mixtures: base.mixtures, voices: base.voices };
  if (!base && recordings.reduce((sum, { voice }) => sum + voice.rows, 0) < GAUSSIANS) {
    throw new VoxproofError('UNUSABLE_SPEECH', 'The background recordings hold too little usable speech to train on');
  }
  const voices = stackRows(recordings.map(({ voice }) => voice));
  const random = new Random(seed);
  const sample = sampleRows(voices, VOICE_FRAMES, random);
  if (base) sample.data.set(rowRange(base.voices, VOICE_FRAMES / 2, VOICE_FRAMES).data);
  release(voices.data);
  const mixtures = byStream((stream) => {
    const all = stackRows(recordings.map((recording) => recording[stream]));
    const frames = all.rows > MAX_FRAMES ? sampleRows(all, MAX_FRAMES, random) : all;
    const known = base?.mixtures[stream];
    const mixture = known
      ? { ...known, means: adaptMeans(known, frames, RELEVANCE) }
      : trainGmm(frames, { gaussians: GAUSSIANS, iterations: ITERATIONS, seed });
    release(all.data, frames.data);
    return mixture;
  });
  return { mixtures, voices: sample };
}
