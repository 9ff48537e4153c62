import { dtw } from '../../dsp/index.js';
import { rowRange, stackRows } from '../../runtime/arrays.js';
import { cepstraOf } from './cepstra.js';
import { compare, sharedBandwidth, type Comparison } from './compare.js';
import { viewFrames, type Features } from './front-end.js';
import { normaliseRows } from './kernels.js';
import type { SpeakerModel } from './model.js';
import { unpack, type Template } from './template.js';

/** Fewer frames than this are not a word. */
const MIN_WORD_FRAMES = 5;

/**
 * A recording of several enrolled phrases in a row, against their templates in that order. It is cut where it best
 * aligns with them, and each part is compared alone. A phrase that is missing scores -Infinity.
 */
export function compareSequence(model: SpeakerModel, features: Features, templates: readonly Template[]): Comparison[] {
  const bandwidth = sharedBandwidth(features, templates);
  const words = templates.map((template) => {
    const takes = unpack(template, bandwidth).takes.sort((a, b) => a.sounds.rows - b.sounds.rows);
    return takes[takes.length >> 1].sounds;
  });
  const { sounds } = cepstraOf(features, bandwidth);
  normaliseRows(sounds);
  const { first, second } = dtw(sounds, stackRows(words));
  const path = new Int32Array(sounds.rows);
  first.forEach((frame, step) => (path[frame] = second[step]));

  const frames = viewFrames(features, 'mel');
  let end = 0;
  return words.map((word, index) => {
    const start = end;
    end += word.rows;
    const own = frames.filter((_, frame) => path[frame] >= start && path[frame] < end);
    if (own.length < MIN_WORD_FRAMES) return { score: -Infinity, phraseMatched: false, bandwidth };
    const speech = features.speech.filter((frame) => frame >= own[0] && frame <= own[own.length - 1]);
    const from = frames.indexOf(own[0]);
    const bends = rowRange(features.bends, from, from + own.length);
    return compare(model, { bands: features.bands, speech, bends, bandwidth }, [templates[index]])[0];
  });
}
