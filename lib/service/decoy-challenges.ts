import { LRUCache } from 'lru-cache';
import { drawChallenge } from '../verifier/challenges.js';
import type { Challenge, ChallengePolicy, Verifier } from '../verifier/index.js';

const REMEMBERED_IDS = 50_000;
const IDS_TO_SEARCH = 256;
const DIGITS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];

async function someVocabulary(verifier: Verifier): Promise<string[] | undefined> {
  let searched = 0;
  for await (const id of verifier.ids()) {
    const words = (await verifier.inspect(id))?.words;
    if (words || ++searched === IDS_TO_SEARCH) return words ?? undefined;
  }
  return undefined;
}

/** Challenges for ids that cannot have one. They look and last like real ones, and no answer is right. */
export class DecoyChallenges {
  readonly #policy: ChallengePolicy;
  readonly #open: LRUCache<string, Challenge>;
  /** The words of a real enrolment, once one is known. */
  vocabulary?: readonly string[];

  constructor(policy: ChallengePolicy) {
    this.#policy = policy;
    // A real challenge is given again in the first half of its time.
    this.#open = new LRUCache({ max: REMEMBERED_IDS, ttl: Math.round((1000 * policy.seconds) / 2) });
  }

  async learnFrom(verifier: Verifier): Promise<void> {
    this.vocabulary = await someVocabulary(verifier);
  }

  issue(id: string): Challenge {
    const open = this.#open.get(id);
    if (open) return open;
    const vocabulary = this.vocabulary ?? DIGITS;
    const { token, prompt, expiresAt } = drawChallenge(vocabulary, this.#policy);
    const challenge = { token, words: prompt.map((index) => vocabulary[index]), expiresAt: new Date(expiresAt) };
    this.#open.set(id, challenge);
    return challenge;
  }

  useUp(id: string, token: string | undefined): void {
    if (this.#open.get(id)?.token === token) this.#open.delete(id);
  }
}
