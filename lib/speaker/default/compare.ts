import { chunked, groupBy } from '../../runtime/collections.js';
import { release } from '../../runtime/memory.js';
import type { Bandwidth, Features } from './front-end.js';
import { makeAttempt } from './likeness.js';
import { measure } from './measures.js';
import type { SpeakerModel } from './model.js';
import { makeTemplate, unpack, type Template } from './template.js';
import { judge, type Verdict } from './verdict.js';

export interface Comparison extends Verdict {
  /** `narrow` if either side was telephone audio. */
  bandwidth: Bandwidth;
}

/** A take is odd when it scores under this against the others. */
const ODD_SCORE = -5;
/** These share the background's likelihoods, and still fit in the cache. */
const TEMPLATES_AT_ONCE = 8;

export function sharedBandwidth(features: Features, templates: readonly Template[]): Bandwidth {
  return templates.every(({ wide }) => wide.length > 0) ? features.bandwidth : 'narrow';
}

/** One recording against templates that this model made. */
export function compare(model: SpeakerModel, features: Features, templates: readonly Template[]): Comparison[] {
  const comparisons = new Array<Comparison>(templates.length);
  const groups = groupBy(templates.keys(), (index) => sharedBandwidth(features, [templates[index]]));
  for (const [bandwidth, indices] of groups) {
    const { space, calibration } = model[bandwidth];
    const attempt = makeAttempt(space, features, bandwidth);
    for (const batch of chunked(indices, TEMPLATES_AT_ONCE)) {
      const patterns = batch.map((index) => unpack(templates[index], bandwidth));
      measure(space, attempt, patterns).forEach((measures, place) => {
        comparisons[batch[place]] = { ...judge(measures, calibration), bandwidth };
      });
      for (const { shifts } of patterns) release(new Int8Array(shifts.envelope.data.buffer));
    }
    release(attempt);
  }
  return comparisons;
}

/** The index of a take that seems to be another speaker or phrase than the rest. Of two that differ, the second. */
export function oddTake(model: SpeakerModel, takes: readonly Features[]): number | undefined {
  if (takes.length < 2) return undefined;
  const scores = takes.map(
    (take, index) => compare(model, take, [makeTemplate(model, takes.toSpliced(index, 1))])[0].score,
  );
  const worst = Math.min(...scores);
  if (worst >= ODD_SCORE) return undefined;
  return takes.length === 2 ? 1 : scores.indexOf(worst);
}
