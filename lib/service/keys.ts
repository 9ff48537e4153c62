import { hash, timingSafeEqual } from 'node:crypto';
import { VoxproofError } from '../runtime/error.js';

/** `full` may do everything. `verify` may only verify and ask for challenges. */
export type Role = 'full' | 'verify';

export interface Keys {
  /** Opens every route. */
  apiKey: string;
  /** Can only verify and ask for challenges, and learns little but the decision. */
  verifyKey?: string;
}

/** The error never shows the key. */
export function checkedKey(key: unknown, name: string): string {
  if (typeof key === 'string' && /^[!-~]{16,}$/.test(key)) return key;
  throw new VoxproofError(
    'INVALID_ARGUMENT',
    `Expected 16 or more ASCII characters, with no spaces, for ${name}. "openssl rand -hex 32" makes a key`,
  );
}

// Digests have one length, so comparing them does not reveal that of a key.
const digestOf = (key: string): Buffer => hash('sha256', key, 'buffer');

/** Returns a reader of Authorization headers. */
export function roleReader({ apiKey, verifyKey }: Keys): (header: string | undefined) => Role | undefined {
  const digests: [Role, Buffer][] = [['full', digestOf(checkedKey(apiKey, 'apiKey'))]];
  if (verifyKey !== undefined) digests.push(['verify', digestOf(checkedKey(verifyKey, 'verifyKey'))]);
  if (verifyKey === apiKey) throw new VoxproofError('INVALID_ARGUMENT', 'The verify key must differ from the API key');

  return (header = '') => {
    const given = digestOf(/^Bearer +(\S+)$/i.exec(header)?.[1] ?? '');
    return digests.find(([, digest]) => timingSafeEqual(digest, given))?.[0];
  };
}
