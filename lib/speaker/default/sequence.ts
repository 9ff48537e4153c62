import { stackRows } from '../../runtime/arrays.js';
import { align } from './align.js';
import { compare, sharedBandwidth, type Comparison } from './compare.js';
import { embed } from './embedding.js';
import { viewFrames, type Features } from './front-end.js';
import type { SpeakerModel } from './model.js';
import { unpack, type Template } from './template.js';
import { transpose } from './vectors.js';

/** Fewer frames than this are not a word. */
const MIN_WORD_FRAMES = 5;

/**
 * A recording of several enrolled phrases in a row, against their templates in that order. It is cut where it best
 * aligns with them, and each part is compared alone. A phrase that is missing scores -Infinity.
 */
export function compareSequence(model: SpeakerModel, features: Features, templates: readonly Template[]): Comparison[] {
  const bandwidth = sharedBandwidth(features, templates);
  const words = templates.map((template) => unpack(template[bandwidth]));
  const attempt = embed(model[bandwidth].space, features, bandwidth);
  const { path } = align(
    (view) => attempt[view].frames,
    (view) => transpose(stackRows(words.map((word) => transpose(word[view].states)))),
  );

  const frames = viewFrames(features.speech);
  let end = 0;
  return words.map((word, index) => {
    const start = end;
    end += word.fine.states.cols;
    const own = frames.filter((_, frame) => path[frame] >= start && path[frame] < end);
    if (own.length < MIN_WORD_FRAMES) return { score: -Infinity, phraseMatched: false, bandwidth };
    const speech = features.speech.filter((frame) => frame >= own[0] && frame <= own[own.length - 1]);
    return compare(model, { bands: features.bands, speech, bandwidth }, [templates[index]])[0];
  });
}
