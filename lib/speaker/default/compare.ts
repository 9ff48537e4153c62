import { memoised } from '../../runtime/collections.js';
import { embed } from './embedding.js';
import { type Bandwidth, type Features } from './front-end.js';
import { measure, weigh } from './measures.js';
import type { SpeakerModel } from './model.js';
import { makeTemplate, unpack, type Template } from './template.js';

export interface Comparison {
  /** The natural logarithm of how much likelier the enrolled speaker is than another who knows the phrase. */
  score: number;
  /** Accept only if this is true as well as the score reaching the threshold. */
  phraseMatched: boolean;
  /** `narrow` if either side was telephone audio. */
  bandwidth: Bandwidth;
}

/** The phrase counts as matched down to this log-likelihood ratio. */
export const MIN_PHRASE_SCORE = 0;
/** A take is odd when the others make it this unlikely to be their speaker, or their phrase. */
const ODD_SCORE = -4;

function sharedBandwidth({ speech }: Features, templates: readonly Template[]): Bandwidth {
  return speech.wide && templates.every(({ wide }) => wide.length > 0) ? 'wide' : 'narrow';
}

function scoresOf(
  model: SpeakerModel,
  features: Features,
  templates: readonly Template[],
): { voice: number; phrase: number; bandwidth: Bandwidth }[] {
  const embedded = memoised((bandwidth: Bandwidth) => embed(model[bandwidth].space, features, bandwidth));
  return templates.map((template) => {
    const bandwidth = sharedBandwidth(features, [template]);
    const measures = measure(embedded(bandwidth), unpack(template[bandwidth]));
    const { voice, phrase } = model[bandwidth].calibration;
    return { voice: weigh(measures, voice), phrase: weigh(measures, phrase), bandwidth };
  });
}

/** One recording against templates that this model made. */
export function compare(model: SpeakerModel, features: Features, templates: readonly Template[]): Comparison[] {
  return scoresOf(model, features, templates).map(({ voice, phrase, bandwidth }) => ({
    score: voice,
    phraseMatched: phrase >= MIN_PHRASE_SCORE,
    bandwidth,
  }));
}

/** The index of a take that seems to be another speaker or phrase than the rest. Of two that differ, the second. */
export function oddTake(model: SpeakerModel, takes: readonly Features[]): number | undefined {
  if (takes.length < 2) return undefined;
  const fits = takes.map((take, index) => {
    const [{ voice, phrase }] = scoresOf(model, take, [makeTemplate(model, takes.toSpliced(index, 1))]);
    return Math.min(voice, phrase);
  });
  const worst = Math.min(...fits);
  if (worst >= ODD_SCORE) return undefined;
  return takes.length === 2 ? 1 : fits.indexOf(worst);
}
