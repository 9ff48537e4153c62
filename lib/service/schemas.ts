import { z } from 'zod';
import { LIMITS, REASONS } from '../verifier/index.js';
import { DISCREET_REASONS } from './discreet.js';

const once = (what: string): z.ZodString => z.string({ error: `expected ${what}, once` });

// An id travels in the query. In a path, clients would drop "..", proxies would undo "%2F" and routers would cap its length.
const id = once('an id, as in ?id=alice').meta({ minLength: 1, maxLength: LIMITS.nameLength });

export const idQuery = z.strictObject({ id });

export const enrolQuery = z.strictObject({
  id,
  replace: z.enum(['true', 'false']).optional().describe('Allows a new voiceprint for an id that has one'),
});

export const verifyQuery = z.strictObject({
  id,
  challenge: once('a token').optional().describe('The token of the challenge that the recording answers'),
});

export const identifyQuery = z.strictObject({
  id: z
    .preprocess((ids) => [ids].flat(), z.array(id))
    .optional()
    .describe('The ids to choose among. The default is all'),
  limit: z.coerce.number().int().min(1).max(100).optional().describe('How many candidates. The default is 5'),
});

export const enrolment = z.object({
  id: z.string(),
  model: z.string(),
  words: z.array(z.string()).nullable().describe('null for a pass-phrase'),
  enrolledAt: z.date(),
  failures: z.int32().min(0).describe('Failed attempts since the last accepted one'),
  lockedUntil: z.date().nullable(),
});

export const challenge = z.object({
  token: z.string(),
  words: z.array(z.string()).describe('What to say, in this order'),
  expiresAt: z.date(),
});

export const decision = z.object({
  accepted: z.boolean(),
  reason: z.enum(Object.keys({ ...REASONS, ...DISCREET_REASONS })).nullable(),
  message: z.string().describe('The reason, as a sentence'),
  score: z.number().nullable().optional().describe('null if not scored. Absent for the verify key'),
  retryAfterSeconds: z.number().optional().describe('Only with the reason "locked"'),
});

export const candidates = z.object({ candidates: z.array(z.object({ id: z.string(), score: z.number() })) });

export const error = z.object({ error: z.object({ code: z.string().describe('Stable'), message: z.string() }) });
