import { parse } from 'node:querystring';
import type { z } from 'zod';
import { LIMITS, type Decision, type Verifier } from '../verifier/index.js';
import type { DecoyChallenges } from './decoy-challenges.js';
import { Refusal } from './errors.js';
import type { Role } from './keys.js';
import type { Recording } from './recordings.js';

export const MAX_BODY_BYTES = {
  recording: LIMITS.audio.maxBytes,
  takes: 2 * LIMITS.audio.maxBytes,
  words: 2 * LIMITS.audio.maxBytes,
};

export interface Call<Query> {
  verifier: Verifier;
  decoys: DecoyChallenges;
  role: Role;
  query: Query;
  recordings: Recording[];
  /** A signal that aborts when the client has gone. */
  hangUp: () => AbortSignal;
  /** Tells the log and the metrics, whatever the caller may see. */
  report: (decision: Decision) => void;
}

/** A data route. The same description serves it and documents it. */
export interface Operation<Query = unknown, Answer = unknown> {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  summary: string;
  /** Whether the verify key may call it. */
  forVerifyKey?: boolean;
  query: z.ZodType<Query>;
  body?: keyof typeof MAX_BODY_BYTES;
  status: 200 | 201 | 204;
  answer?: z.ZodType<Answer>;
  run(call: Call<Query>): Promise<NoInfer<Answer>>;
}

export const operation = <Query, Answer>(description: Operation<Query, Answer>): Operation => description;

/** Read from the URL itself, as a router's parser would pass on a bad escape, making two ids one. */
export function parseQuery<Query>(url: string, schema: z.ZodType<Query>): Query {
  const text = /\?(.*)/s.exec(url)?.[1] ?? '';
  if (!isWellEncoded(text)) throw new Refusal('INVALID_ARGUMENT', 'The query must be percent-encoded UTF-8');
  const { data, error } = schema.safeParse(parse(text, '&', '=', { maxKeys: 0 }));
  if (!error) return data;
  const problems = error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new Refusal('INVALID_ARGUMENT', `Cannot use the query: ${problems.join('; ')}`);
}

function isWellEncoded(text: string): boolean {
  try {
    decodeURIComponent(text);
    return /^[!-~]*$/.test(text);
  } catch {
    return false;
  }
}
