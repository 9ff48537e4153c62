import { groupBy, unique } from '../../runtime/collections.js';
import { deriveSeed, Random } from '../../runtime/random.js';
import type { Recording, Speaker, SpeakerPair } from './plan.js';
import { isTarget } from './protocol.js';

/** Pairs of two speakers' recordings of the same phrase: a take of every phrase before a second take of any. */
export function parallelTakes(source: Recording[], target: Recording[]): [Recording, Recording][] {
  const targetTakes = groupBy(target, ({ phrase }) => phrase);
  return [...groupBy(source, ({ phrase }) => phrase)]
    .flatMap(([phrase, takes]) => {
      const others = targetTakes.get(phrase) ?? [];
      return takes.slice(0, others.length).map((own, take) => ({ take, own, other: others[take] }));
    })
    .sort((a, b) => a.take - b.take)
    .map(({ own, other }) => [own, other]);
}

export function parallelCount(speakers: Speaker[], { source, target }: SpeakerPair): number {
  return parallelTakes(speakers[source].recordings.conversion, speakers[target].recordings.conversion).length;
}

/** Every impostor with every other enrolled speaker of the same gender. */
export function impostorPairs(speakers: Speaker[]): SpeakerPair[] {
  const places = [...speakers.keys()];
  return places
    .filter((source) => speakers[source].recordings.test.length > 0)
    .flatMap((source) =>
      places
        .filter(
          (target) =>
            target !== source && isTarget(speakers[target]) && speakers[target].group === speakers[source].group,
        )
        .map((target) => ({ source, target })),
    );
}

/** A seeded sample in which, as far as `count` allows, each gender has a pair. */
export function samplePairs(speakers: Speaker[], pairs: SpeakerPair[], count: number, seed: number): SpeakerPair[] {
  const shuffled = new Random(deriveSeed(seed, 'pairs')).sample(pairs, pairs.length);
  const firstOfEachGroup = [...groupBy(shuffled, ({ source }) => speakers[source].group).values()].map(
    ([first]) => first,
  );
  const chosen = new Set(unique([...firstOfEachGroup, ...shuffled]).slice(0, count));
  return pairs.filter((pair) => chosen.has(pair));
}
