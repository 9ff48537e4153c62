import { changeSpeed } from '../../../dsp/index.js';
import { unique } from '../../../runtime/collections.js';
import { deriveSeed, Random } from '../../../runtime/random.js';
import { reaches, type Bandwidth, type Features } from '../front-end.js';
import { makeAttempt } from '../likeness.js';
import { measure } from '../measures.js';
import type { Space } from '../model.js';
import { makePattern } from '../pattern.js';
import { atOtherPitch, generateConditions } from './conditions.js';
import type { TakeGroup } from './folds.js';
import { usableFeatures } from './statistics.js';

export type TrialKind = 'genuine' | 'impostor' | 'wrongPhrase';

/** Under these, the takes and everyone's attempts are altered alike. */
export const SHARED_CONDITIONS = ['shared noise', 'unusual voices'] as const;
export const CONDITIONS = ['as recorded', 'other channel', 'other pitch', ...SHARED_CONDITIONS] as const;
export type Condition = (typeof CONDITIONS)[number];

export interface Trial {
  kind: TrialKind;
  condition: Condition;
  measures: number[];
}

/** An id, and the attempts that its speaker makes with the same phrase. */
export interface Claim {
  speaker: string;
  phrase: string;
  /** Claims are tried against each other only if their takes were altered alike. */
  setting: Version;
  enrolment: Features[];
  attempts: { features: Features; condition: Condition }[];
}

interface Version {
  condition: Condition;
  alter: (take: Float32Array) => Float32Array;
}

const ENROLMENT_TAKES = 3;
const MAX_ATTEMPTS = 4;
const OTHER_SNR_DB = [18, 42] as const;
const SHARED_SNR_DB = [5, 35] as const;
/** Far from the speeds at which the mixtures and the sample of voices were heard. */
const UNUSUAL_SPEEDS = [
  [0.7, 0.75, 0.8],
  [1.25, 1.3, 1.4],
];

const AS_RECORDED: Version = { condition: 'as recorded', alter: (take) => take };

const enrolledCount = (takes: number): number => Math.min(ENROLMENT_TAKES, takes - 1);

/** The most trials that the claims of a group give, in a fold where `rivals` other speakers have its phrase. */
export function mostTrialsOfGroup(takes: number, rivals: number): Record<'genuine' | 'impostor', number> {
  const tried = Math.min(takes - enrolledCount(takes), MAX_ATTEMPTS);
  // Five versions meet each rival's two claims as recorded, and one meets its claim under the shared condition.
  return { genuine: (5 + 1) * tried, impostor: (5 * 2 + 1) * tried * rivals };
}

/** Enrols the first takes in the first version, and tries the rest in every version. */
function claimOf(
  { speaker, phrase }: TakeGroup,
  takes: readonly Float32Array[],
  versions: readonly Version[],
): Claim[] {
  const [setting] = versions;
  const enrolled = enrolledCount(takes.length);
  const enrolment = takes.slice(0, enrolled).flatMap((take) => usableFeatures(setting.alter(take)) ?? []);
  const attempts = takes.slice(enrolled).flatMap((take) =>
    versions.flatMap(({ condition, alter }) => {
      const features = usableFeatures(alter(take));
      return features ? { features, condition } : [];
    }),
  );
  return enrolment.length === enrolled ? [{ speaker, phrase, setting, enrolment, attempts }] : [];
}

/** Of a fold's groups. Each gives three: with its first takes enrolled, with its last, and under a shared condition. */
export function claimMaker(seed: number): (groups: readonly TakeGroup[]) => Claim[] {
  const other = generateConditions(deriveSeed(seed, 'other channels'), ...OTHER_SNR_DB);
  const noisy = generateConditions(deriveSeed(seed, 'shared channels'), ...SHARED_SNR_DB);
  const random = new Random(deriveSeed(seed, 'claims'));
  const otherChannel: Version = { condition: 'other channel', alter: (take) => other(take, random) };
  const otherPitch: Version = { condition: 'other pitch', alter: (take) => atOtherPitch(take, random) };
  const drawShared = (speeds: number[]): Version[] => {
    const [place, speed] = [random.integer(2 ** 32), random.pick(speeds)];
    return [
      { condition: 'shared noise', alter: (take) => noisy(take, new Random(place), random) },
      { condition: 'unusual voices', alter: (take) => changeSpeed(take, speed) },
    ];
  };
  return (groups) => {
    const phrases = unique(groups.map(({ phrase }) => phrase));
    const shared = UNUSUAL_SPEEDS.flatMap(drawShared);
    return groups.flatMap((group) => {
      const takes = random.sample(group.takes, ENROLMENT_TAKES + MAX_ATTEMPTS);
      return [
        ...claimOf(group, takes, [AS_RECORDED, otherChannel, otherPitch]),
        ...claimOf(group, takes.toReversed(), [AS_RECORDED, otherChannel]),
        ...claimOf(group, takes, [shared[phrases.indexOf(group.phrase) % shared.length]]),
      ];
    });
  };
}

function kindOf(source: Claim, claim: Claim): TrialKind | undefined {
  if (claim === source) return 'genuine';
  const [sameSpeaker, samePhrase] = [claim.speaker === source.speaker, claim.phrase === source.phrase];
  // The id's other claim has enrolled these very takes, and another speaker's other phrase is no test.
  if (sameSpeaker === samePhrase || claim.setting !== source.setting) return undefined;
  return samePhrase ? 'impostor' : 'wrongPhrase';
}

/** Each attempt against its own id, other speakers' ids of its phrase, and its speaker's ids of other phrases. */
export function trialsOf(claims: readonly Claim[], space: Space, bandwidth: Bandwidth): Trial[] {
  const suits = (features: Features): boolean => reaches(features, bandwidth);
  const ids = claims
    .filter(({ enrolment }) => enrolment.every(suits))
    .map((claim) => ({ claim, pattern: makePattern(space, claim.enrolment, bandwidth) }));

  return claims.flatMap((source) => {
    const tried = ids.flatMap(({ claim, pattern }) => {
      const kind = kindOf(source, claim);
      return kind ? [{ kind, pattern }] : [];
    });
    const patterns = tried.map(({ pattern }) => pattern);
    return source.attempts.flatMap(({ features, condition }) => {
      if (!suits(features) || tried.length === 0) return [];
      const measured = measure(space, makeAttempt(space, features, bandwidth), patterns);
      return measured.map((measures, index) => ({ kind: tried[index].kind, condition, measures }));
    });
  });
}
