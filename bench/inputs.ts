import { synthesiseUtterance } from 'voxproof/corpus';
import {
  dtw,
  joinRows,
  melCepstrum,
  speechFeatures,
  trainGmm,
  type DiagonalGmm,
  type Matrix,
  type Waveform,
} from 'voxproof/dsp';
import { shapeOf } from '../lib/attack/conversion/shape.js';
import { rowRange, stackRows } from '../lib/runtime/arrays.js';

/** The mean length of a pass-phrase in RSR2015. */
export const SECONDS = 3.2;
/** One word. Its counts of samples and frames are odd. */
export const SHORT_SECONDS = 0.5371;

interface Take {
  speaker?: number;
  phrase?: number;
  session?: number;
  seconds?: number;
}

/** Synthetic speech. Even speakers are male. */
export function utterance({ speaker = 0, phrase = 0, session = 0, seconds = SECONDS }: Take = {}): Waveform {
  const gender = speaker % 2 === 0 ? 'm' : 'f';
  return synthesiseUtterance({ speaker: `${speaker}`, gender, phrase: `${phrase}`, session: `${session}`, seconds });
}

export const repeat = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

/** Exactly `count` rows, from as many calls of `part` as that takes. */
export function gather(count: number, part: (index: number) => Matrix): Matrix {
  const parts: Matrix[] = [];
  for (let rows = 0; rows < count; rows += parts.at(-1)!.rows) parts.push(part(parts.length));
  return rowRange(stackRows(parts), 0, count);
}

/** count × 36: the papers' features of many speakers and phrases. */
export const backgroundFrames = (count: number): Matrix =>
  gather(count, (i) => speechFeatures(utterance({ speaker: 100 + (i % 97), phrase: i % 30 })).features);

/** count × 36: the papers' features of one speaker's takes of one phrase. */
export const speakerFrames = (count: number, speaker = 0, firstSession = 0): Matrix =>
  gather(count, (i) => speechFeatures(utterance({ speaker, session: firstSession + i })).features);

export const backgroundModel = (gaussians: number): DiagonalGmm =>
  trainGmm(backgroundFrames(30_000), { gaussians, iterations: 5 });

/** 200 frames a second × 30: mel-cepstra without c0. */
export const shapes = (take: Take): Matrix => shapeOf(melCepstrum(utterance(take)));

/** count × 60: two speakers' aligned mel-cepstra. */
export const jointFrames = (count: number): Matrix =>
  gather(count, (phrase) => {
    const [source, target] = [0, 2].map((speaker) => shapes({ speaker, phrase }));
    const { first, second } = dtw(source, target);
    return joinRows(source, first, target, second);
  });

export const joined = (arrays: ArrayLike<number>[]): number[] => arrays.flatMap((values) => Array.from(values));
