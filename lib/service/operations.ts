import { groupBy } from '../runtime/collections.js';
import { notEnrolled } from '../verifier/enrolments.js';
import { REASONS, type Decision, type Enrolment, type Verifier } from '../verifier/index.js';
import { challengeOrDecoy, DISCREET_REASONS, inWholeSteps, withheld, type DiscreetDecision } from './discreet.js';
import { operation } from './operation.js';
import { onlyRecording, type Recording } from './recordings.js';
import * as schemas from './schemas.js';

const MESSAGES = { ...REASONS, ...DISCREET_REASONS };

const bytesOf = (recordings: Recording[]): Uint8Array[] => recordings.map(({ bytes }) => bytes);

function withMessage<Shown extends Decision | DiscreetDecision>(decision: Shown): Shown & { message: string } {
  return { ...decision, message: decision.reason ? MESSAGES[decision.reason] : 'the voice and the words match' };
}

async function enrolmentOf(verifier: Verifier, id: string): Promise<Enrolment> {
  const enrolment = await verifier.inspect(id);
  if (!enrolment) throw notEnrolled(id);
  return enrolment;
}

export const OPERATIONS = {
  enroll: operation({
    method: 'POST',
    path: '/v1/enroll',
    summary: 'Enrol takes of one speaker saying one pass-phrase',
    query: schemas.enrolQuery,
    body: 'takes',
    status: 201,
    answer: schemas.enrolment,
    run: ({ verifier, query, recordings }) =>
      verifier.enroll(query.id, bytesOf(recordings), { replace: query.replace === 'true' }),
  }),

  enrollWords: operation({
    method: 'POST',
    path: '/v1/enroll-words',
    summary: 'Enrol takes of about ten words, for challenges',
    query: schemas.enrolQuery,
    body: 'words',
    status: 201,
    answer: schemas.enrolment,
    async run({ verifier, decoys, query, recordings }) {
      const byWord = groupBy(recordings, ({ field }) => field);
      const words = Object.fromEntries([...byWord].map(([word, takes]) => [word, bytesOf(takes)]));
      const enrolment = await verifier.enrollWords(query.id, words, { replace: query.replace === 'true' });
      decoys.vocabulary = Object.keys(words);
      return enrolment;
    },
  }),

  challenge: operation({
    method: 'POST',
    path: '/v1/challenge',
    summary: 'Get words to say, and the token that goes with the answer',
    forVerifyKey: true,
    query: schemas.idQuery,
    status: 200,
    answer: schemas.challenge,
    run: ({ verifier, decoys, role, query: { id } }) =>
      role === 'full' ? verifier.challenge(id) : inWholeSteps(() => challengeOrDecoy(verifier, decoys, id)),
  }),

  verify: operation({
    method: 'POST',
    path: '/v1/verify',
    summary: 'Verify a recording. A rejection is also a 200: act on "accepted"',
    forVerifyKey: true,
    query: schemas.verifyQuery,
    body: 'recording',
    status: 200,
    answer: schemas.decision,
    async run({ verifier, decoys, role, query: { id, challenge }, recordings, report }) {
      const audio = onlyRecording(recordings);
      const decide = async (): Promise<Decision> => {
        const decision = await verifier.verify(id, audio, { challenge });
        report(decision);
        return decision;
      };
      if (role === 'full') return withMessage(await decide());
      const shown = await inWholeSteps(async () => withheld(verifier, audio, await decide()));
      if (shown.reason === 'rejected') decoys.useUp(id, challenge);
      return withMessage(shown);
    },
  }),

  identify: operation({
    method: 'POST',
    path: '/v1/identify',
    summary: 'Rank ids by a recording. It applies no threshold, defence or lock-out, so it never authenticates',
    query: schemas.identifyQuery,
    body: 'recording',
    status: 200,
    answer: schemas.candidates,
    run: async ({ verifier, query: { id: ids, limit }, recordings, hangUp }) => ({
      candidates: await verifier.identify(onlyRecording(recordings), { ids, limit, signal: hangUp() }),
    }),
  }),

  inspect: operation({
    method: 'GET',
    path: '/v1/enrolment',
    summary: 'Describe an enrolment',
    query: schemas.idQuery,
    status: 200,
    answer: schemas.enrolment,
    run: ({ verifier, query }) => enrolmentOf(verifier, query.id),
  }),

  delete: operation({
    method: 'DELETE',
    path: '/v1/enrolment',
    summary: 'Remove all that is stored about an id',
    query: schemas.idQuery,
    status: 204,
    async run({ verifier, query }) {
      if (!(await verifier.delete(query.id))) throw notEnrolled(query.id);
    },
  }),

  unlock: operation({
    method: 'POST',
    path: '/v1/unlock',
    summary: 'End a lock and forget the failed attempts',
    query: schemas.idQuery,
    status: 204,
    async run({ verifier, query }) {
      if (!(await verifier.unlock(query.id))) throw notEnrolled(query.id);
    },
  }),
};
