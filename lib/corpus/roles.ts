import { groupBy, unique } from '../runtime/collections.js';
import { VoxproofError } from '../runtime/error.js';
import type { Listing } from './manifest-fields.js';
import type { ManifestRow, Role } from './manifest-row.js';
import { compareNames } from './name-order.js';

/** The paper whose division of speakers, phrases and sessions to follow. */
export type RoleProtocol = 'wu2013' | 'wu2016';

/** The papers' own numbers: speakers by gender, and how many of the phrases are pass-phrases and free text. */
export const PROTOCOLS = {
  wu2013: { background: { m: 50, f: 47 }, evaluation: { m: 50, f: 47 }, phrases: 60, passPhrases: 20, freeText: 10 },
  wu2016: { background: { m: 60, f: 60 }, evaluation: { m: 30, f: 30 }, phrases: 30, passPhrases: 10, freeText: 0 },
} as const;

export const ENROLMENT_SESSIONS = [1, 4, 7];

/** A target and an impostor. */
const MIN_EVALUATION_SPEAKERS = 2;

export function sortedNames(names: Iterable<string>): string[] {
  return unique(names).sort(compareNames);
}

/** What a corpus's layout decides; the rest of a protocol is the same for every corpus. */
export interface Layout {
  /** From 1, in the order in which the protocol deals them out. */
  phraseNumber: (listing: Listing) => number;
  sessionNumber: (listing: Listing) => number;
  phraseCount: number;
  /** How many of the first sessions train conversion. */
  conversionSessions: number;
  /** Whether to stop at the paper's numbers of speakers, rather than use everyone. */
  paperSized: boolean;
}

/** Any corpus: phrases in name order, and each speaker's sessions of a phrase in name order. */
export function generalLayout(listings: readonly Listing[]): Layout {
  const numbered = (names: string[]): Map<string, number> =>
    new Map(sortedNames(names).map((name, i) => [name, i + 1]));
  const spoken = listings.filter(({ role }) => role !== 'attack');
  const phrases = numbered(spoken.map(({ phrase }) => phrase));
  const sessionNumbers = new Map<Listing, number>();
  for (const takes of groupBy(spoken, ({ speaker, phrase }) => `${speaker}\0${phrase}`).values()) {
    const sessions = numbered(takes.map(({ session }) => session));
    for (const take of takes) sessionNumbers.set(take, sessions.get(take.session)!);
  }
  return {
    phraseNumber: ({ phrase }) => phrases.get(phrase) ?? Infinity,
    sessionNumber: (listing) => sessionNumbers.get(listing)!,
    phraseCount: phrases.size,
    conversionSessions: 3,
    paperSized: false,
  };
}

type Group = 'background' | 'evaluation';

function divideSpeakers(spoken: Listing[], protocol: RoleProtocol, layout: Layout, source: string): Map<string, Group> {
  const groups = new Map<string, Group>();
  for (const [gender, listings] of groupBy(spoken, (listing) => listing.gender)) {
    const speakers = sortedNames(listings.map(({ speaker }) => speaker));
    if (speakers.length <= MIN_EVALUATION_SPEAKERS) {
      throw new VoxproofError(
        'INVALID_MANIFEST',
        `${source}: assigning roles takes at least 3 speakers${gender ? ` of gender ${gender}` : ''} (one for the ` +
          `background, a target and an impostor), but it has ${speakers.length}`,
      );
    }
    const background = PROTOCOLS[protocol].background[gender ?? 'm'];
    const total = background + PROTOCOLS[protocol].evaluation[gender ?? 'm'];
    const used = layout.paperSized ? speakers.slice(0, total) : speakers;
    const split = Math.min(Math.round((used.length * background) / total), used.length - MIN_EVALUATION_SPEAKERS);
    used.forEach((speaker, index) => groups.set(speaker, index < split ? 'background' : 'evaluation'));
  }
  return groups;
}

/** Gives each recording its role, and leaves out those that the protocol has no use for. */
export function assignRoles(
  listings: Listing[],
  protocol: RoleProtocol,
  layout: Layout,
  source: string,
): ManifestRow[] {
  const spoken = listings.filter(({ role }) => role !== 'attack');
  const groups = divideSpeakers(spoken, protocol, layout, source);
  const { phrases, passPhrases, freeText } = PROTOCOLS[protocol];
  const lastPassPhrase = Math.ceil((layout.phraseCount * passPhrases) / phrases);
  const lastFreeText = lastPassPhrase + Math.round((layout.phraseCount * freeText) / phrases);

  const roleOf = (listing: Listing): Role | undefined => {
    const group = groups.get(listing.speaker);
    const phrase = layout.phraseNumber(listing);
    if (listing.role === 'attack') return group === 'evaluation' && phrase <= lastPassPhrase ? 'attack' : undefined;
    if (group !== 'evaluation') return group;
    const session = layout.sessionNumber(listing);
    if (phrase <= lastFreeText && ENROLMENT_SESSIONS.includes(session)) return 'enrol';
    if (phrase <= lastPassPhrase) return 'test';
    const converts = phrase > lastFreeText && phrase <= layout.phraseCount && session <= layout.conversionSessions;
    return converts ? 'conversion' : undefined;
  };
  return listings.flatMap((listing) => {
    const role = roleOf(listing);
    return role ? [{ ...listing, role }] : [];
  });
}
