import { groupBy, unique } from '../../../runtime/collections.js';
import type { Random } from '../../../runtime/random.js';
import type { Features } from '../front-end.js';

/** One speaker's takes of one phrase, at 16 kHz. */
export interface TakeGroup {
  speaker: string;
  gender?: string;
  phrase: string;
  takes: Float32Array[];
  features: Features[];
}

/** A space is trained without these speakers and phrases, and tried on them. */
export interface Fold {
  speakers: Set<string>;
  phrases: Set<string>;
}

const FOLDS = 6;
const HELD_SPEAKERS = 4;
const HELD_PHRASES = 10;

export const isRepeated = ({ takes }: TakeGroup): boolean => takes.length > 1;

/** Each fold holds speakers of one gender, as those are the impostors that matter. */
export function drawFolds(groups: readonly TakeGroup[], random: Random): Fold[] {
  const repeated = groups.filter(isRepeated);
  const speakersOf = (some: readonly TakeGroup[]): string[] => unique(some.map(({ speaker }) => speaker));
  const heldSpeakers = Math.min(HELD_SPEAKERS, Math.max(2, speakersOf(repeated).length >> 1));
  // A speaker's place in this list is their turn to lead a fold, so genders get folds in proportion.
  const leaders = [...groupBy(repeated, ({ gender }) => gender).values()]
    .map((some) => random.sample(speakersOf(some), Infinity))
    .filter((speakers) => speakers.length > 1)
    .flatMap((speakers) => speakers.map((_, turn) => [...speakers.slice(turn), ...speakers.slice(0, turn)]));
  if (leaders.length === 0) return [];

  return Array.from({ length: FOLDS }, (_, index) => {
    const [leader, ...others] = leaders[Math.floor(((index + 0.5) * leaders.length) / FOLDS)];
    // One of the gender stays in training if that leaves a pair to try.
    const companions = Math.max(1, Math.min(heldSpeakers - 1, others.length - 1));
    const speakers = new Set([leader, ...random.sample(others, companions)]);
    const phrases = unique(repeated.filter(({ speaker }) => speakers.has(speaker)).map(({ phrase }) => phrase));
    return {
      speakers,
      phrases: new Set(random.sample(phrases, Math.min(HELD_PHRASES, Math.ceil(phrases.length / 2)))),
    };
  });
}

export const isTried = ({ speakers, phrases }: Fold, group: TakeGroup): boolean =>
  isRepeated(group) && speakers.has(group.speaker) && phrases.has(group.phrase);

/** A corpus of one phrase cannot leave it out. */
export const isTrainedOn = ({ speakers, phrases }: Fold, group: TakeGroup): boolean =>
  !speakers.has(group.speaker) && (phrases.size === 1 || !phrases.has(group.phrase));
