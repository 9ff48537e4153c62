import { groupBy, unique } from '../../../runtime/collections.js';
import type { Random } from '../../../runtime/random.js';
import type { Features } from '../front-end.js';

/** One speaker's takes of one phrase, at 16 kHz. */
export interface TakeGroup {
  speaker: string;
  gender?: string;
  phrase: string;
  takes: Float32Array[];
  /** Of the takes, and of a copy of each through a generated channel. */
  features: Features[];
}

/** A space is trained without these speakers and phrases, and tried on them. */
export interface Fold {
  speakers: Set<string>;
  phrases: Set<string>;
}

export const MAX_FOLDS = 10;
/** Places after a fold's leader. Their differences are unlike, so two folds seldom try the same pair. */
const HELD_PLACES = [0, 1, 3, 7, 12];
const HELD_PHRASES = 10;

export function groupTakes<Take extends Pick<TakeGroup, 'speaker' | 'phrase'>>(takes: readonly Take[]): Take[][] {
  return [...groupBy(takes, ({ speaker, phrase }) => JSON.stringify([speaker, phrase])).values()];
}

export const isRepeated = ({ takes }: { takes: readonly unknown[] }): boolean => takes.length > 1;

export const heldSpeakerCount = (speakers: number): number =>
  Math.min(HELD_PLACES.length, Math.max(2, Math.ceil(speakers / 3)));
export const heldPhraseCount = (phrases: number): number => Math.min(HELD_PHRASES, Math.ceil(phrases / 2));

/** Each fold holds speakers of one gender, as those are the impostors that matter. */
export function drawFolds(groups: readonly TakeGroup[], random: Random): Fold[] {
  const repeated = groups.filter(isRepeated);
  // A speaker's place in this list is their turn to lead a fold, so genders get folds in proportion.
  const teams = [...groupBy(repeated, ({ gender }) => gender).values()]
    .map((some) => random.sample(unique(some.map(({ speaker }) => speaker)), Infinity))
    .filter((speakers) => speakers.length > 1)
    .flatMap((speakers) => {
      const places = HELD_PLACES.slice(0, heldSpeakerCount(speakers.length));
      return speakers.map((_, turn) => new Set(places.map((place) => speakers[(turn + place) % speakers.length])));
    });

  const count = Math.min(MAX_FOLDS, teams.length);
  return Array.from({ length: count }, (_, index) => {
    const speakers = teams[Math.floor(((index + 0.5) * teams.length) / count)];
    const phrases = unique(repeated.filter(({ speaker }) => speakers.has(speaker)).map(({ phrase }) => phrase));
    return {
      speakers,
      phrases: new Set(random.sample(phrases, heldPhraseCount(phrases.length))),
    };
  });
}

export const isTried = ({ speakers, phrases }: Fold, group: TakeGroup): boolean =>
  isRepeated(group) && speakers.has(group.speaker) && phrases.has(group.phrase);

/** A corpus of one phrase cannot leave it out. */
export const isTrainedOn = ({ speakers, phrases }: Fold, group: TakeGroup): boolean =>
  !speakers.has(group.speaker) && (phrases.size === 1 || !phrases.has(group.phrase));
