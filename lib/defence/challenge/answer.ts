import { affineTransform } from '../../dsp/index.js';
import { stackRows } from '../../runtime/arrays.js';
import { invalidArgument } from '../../runtime/error.js';
import {
  compareSequence,
  makeTemplate,
  thresholdFor,
  type Features,
  type SpeakerModel,
  type Template,
} from '../../speaker/default/index.js';
import { normaliseRows } from '../../speaker/default/kernels.js';
import { transpose } from '../../speaker/default/vectors.js';
import { bestTotal } from './decoding.js';
import { packSounds, removeChannel, soundsOf, unpackSounds } from './sounds.js';

/** What is kept of one word of a challenge's vocabulary. */
export type WordTemplate = Template & { sounds: Int8Array };

export interface Answer {
  /** For the voice. It is finite, and `thresholdFor` applies to it as to a pass-phrase's. */
  score: number;
  /** The words are the prompted ones, in order. Accept only if this holds as well. */
  phraseMatched: boolean;
}

/** How far the prompt may fall short of the best sequence of words, in summed cosines. A wrong word costs about 10. */
const MAX_SHORTFALL = 1.8;
/** The correlation between one impostor's scores for two words. */
const WORD_CORRELATION = 0.4;

export function makeWordTemplate(model: SpeakerModel, takes: readonly Features[]): WordTemplate {
  return { ...makeTemplate(model, takes), sounds: packSounds(takes) };
}

/** 0 when no sequence of the vocabulary's words, of any length, fits the recording better than the prompt. */
function shortfall(features: Features, vocabulary: readonly WordTemplate[], prompt: readonly number[]): number {
  const words = vocabulary.map(({ sounds }) => unpackSounds(sounds));
  const states = stackRows(words);
  const heard = soundsOf(features);
  removeChannel(states, stackRows(prompt.map((word) => words[word])));
  removeChannel(heard, heard);
  normaliseRows(states);
  normaliseRows(heard);
  const cosines = affineTransform(heard, transpose(states));

  let end = 0;
  const runs = words.map(({ rows }) => ({ start: (end += rows) - rows, count: rows }));
  const prompted = prompt.map((word) => runs[word]);
  return bestTotal(cosines, runs, 'any') - bestTotal(cosines, prompted, 'given');
}

/**
 * A mean of several scores varies less than one does, so it is stretched about an impostor's median to vary as much. No
 * word counts for less than that median, or one badly cut word would sink the rest.
 */
function pooledScore(model: SpeakerModel, scores: readonly number[]): number {
  const median = thresholdFor(model, 0.5);
  const excess = scores.reduce((sum, score) => sum + Math.max(score - median, 0), 0) / scores.length;
  return median + excess / Math.sqrt(WORD_CORRELATION + (1 - WORD_CORRELATION) / scores.length);
}

/** Is this the enrolled voice saying the words that `prompt` picks from `vocabulary`? Pauses make no difference. */
export function checkAnswer(
  model: SpeakerModel,
  features: Features,
  vocabulary: readonly WordTemplate[],
  prompt: readonly number[],
): Answer {
  if (prompt.length === 0 || !prompt.every((word) => Number.isInteger(word) && word in vocabulary)) {
    throw invalidArgument(`one or more indices below ${vocabulary.length}`, 'prompt', prompt);
  }
  const prompted = prompt.map((word) => vocabulary[word]);
  const scores = compareSequence(model, features, prompted).map(({ score }) => score);
  return {
    score: pooledScore(model, scores),
    phraseMatched: shortfall(features, vocabulary, prompt) <= MAX_SHORTFALL && scores.every(Number.isFinite),
  };
}
