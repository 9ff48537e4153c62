import type { Random } from '../../../runtime/random.js';
import { embed, type Space } from '../embedding.js';
import { reaches, type Bandwidth, type Features } from '../front-end.js';
import { measure } from '../measures.js';
import { makePattern } from '../pattern.js';
import type { Degrade } from './conditions.js';
import type { TakeGroup } from './folds.js';
import { usableFeatures } from './statistics.js';

export type TrialKind = 'genuine' | 'impostor' | 'wrongPhrase';

export interface Trial {
  kind: TrialKind;
  /** Whether the attempt came through a generated channel. */
  degraded: boolean;
  measures: number[];
}

/** An id, and the attempts that its speaker makes with the same phrase. */
export interface Claim {
  speaker: string;
  phrase: string;
  enrolment: Features[];
  attempts: { features: Features; degraded: boolean }[];
}

const ENROLMENT_TAKES = 3;
const MAX_ATTEMPTS = 4;

/** Two claims: one enrols the first takes and tries the rest, and the other enrols the last. */
export function claimsOf({ speaker, phrase, takes }: TakeGroup, degrade: Degrade, random: Random): Claim[] {
  const copies = random.sample(takes, ENROLMENT_TAKES + MAX_ATTEMPTS).flatMap((take) => {
    const clean = usableFeatures(take);
    return clean ? [[clean, usableFeatures(degrade(take, random))] as const] : [];
  });
  const enrolled = Math.min(ENROLMENT_TAKES, copies.length - 1);
  return (enrolled < 1 ? [] : [copies, copies.toReversed()]).map((order) => ({
    speaker,
    phrase,
    enrolment: order.slice(0, enrolled).map(([clean]) => clean),
    attempts: order
      .slice(enrolled)
      .flatMap((both) => both.flatMap((features, index) => (features ? [{ features, degraded: index > 0 }] : []))),
  }));
}

function kindOf(source: Claim, claim: Claim): TrialKind | undefined {
  if (claim === source) return 'genuine';
  const [sameSpeaker, samePhrase] = [claim.speaker === source.speaker, claim.phrase === source.phrase];
  // The id's other claim has enrolled these very takes, and another speaker's other phrase is no test.
  if (sameSpeaker === samePhrase) return undefined;
  return samePhrase ? 'impostor' : 'wrongPhrase';
}

/** Each attempt against its own id, other speakers' ids of its phrase, and its speaker's ids of other phrases. */
export function trialsOf(claims: readonly Claim[], space: Space, bandwidth: Bandwidth): Trial[] {
  const suits = (features: Features): boolean => reaches(features, bandwidth);
  const ids = claims
    .filter(({ enrolment }) => enrolment.every(suits))
    .map((claim) => {
      const takes = claim.enrolment.map((take) => embed(space, take, bandwidth));
      return { claim, pattern: makePattern(space, takes) };
    });

  return claims.flatMap((source) => {
    const tried = ids.flatMap(({ claim, pattern }) => {
      const kind = kindOf(source, claim);
      return kind ? [{ kind, pattern }] : [];
    });
    const patterns = tried.map(({ pattern }) => pattern);
    return source.attempts.flatMap(({ features, degraded }) => {
      if (!suits(features) || tried.length === 0) return [];
      const measured = measure(space, embed(space, features, bandwidth), patterns);
      return measured.map((measures, index) => ({ kind: tried[index].kind, degraded, measures }));
    });
  });
}
