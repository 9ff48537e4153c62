import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { VoxproofError } from '../../runtime/error.js';

// An encrypted part is: a version byte, a nonce, the AES-256-GCM ciphertext, and its tag.
const ALGORITHM = 'aes-256-gcm';
const VERSION = 1;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const BODY_START = 1 + NONCE_BYTES;

const MIN_KEY_LENGTH = 32;

/** Turns the parts of one id's record into what is stored, and back. */
export interface Cipher {
  seal: (name: string, plain: Uint8Array) => Uint8Array;
  open: (name: string, stored: Uint8Array) => Uint8Array;
}

const refusal = (cause: string): VoxproofError => new VoxproofError('STORE_FAILED', cause);

// No plain part starts with the version byte.
const NO_CIPHER: Cipher = {
  seal: (_, plain) => plain,
  open(_, stored) {
    if (stored[0] === VERSION) throw refusal('The store is encrypted, but no store key was given');
    return stored;
  },
};

function aesCipher(key: Buffer): Cipher {
  return {
    seal(name, plain) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv(ALGORITHM, key, nonce).setAAD(Buffer.from(name));
      return Buffer.concat([Buffer.of(VERSION), nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
    },
    open(name, stored) {
      if (stored[0] !== VERSION) throw refusal('A store key was given, but the store is not encrypted');
      try {
        const decipher = createDecipheriv(ALGORITHM, key, stored.subarray(1, BODY_START), { authTagLength: TAG_BYTES });
        decipher.setAAD(Buffer.from(name)).setAuthTag(stored.subarray(-TAG_BYTES));
        const plain = decipher.update(stored.subarray(BODY_START, -TAG_BYTES));
        decipher.final();
        return plain;
      } catch {
        throw refusal('Cannot decrypt a record: the store key is wrong, or the record was altered');
      }
    },
  };
}

/** Each id has a key of its own, which binds a record to its id and keeps random nonces far from repeating. */
export function ciphersFor(storeKey: string | Uint8Array | undefined): (id: string) => Cipher {
  if (storeKey === undefined) return () => NO_CIPHER;
  if (!(typeof storeKey === 'string' || storeKey instanceof Uint8Array) || storeKey.length < MIN_KEY_LENGTH) {
    const expected = `${MIN_KEY_LENGTH} or more random characters or bytes`;
    throw new VoxproofError('INVALID_ARGUMENT', `Expected ${expected} for the store key: try "openssl rand -hex 32"`);
  }
  const master = Buffer.from(hkdfSync('sha256', storeKey, '', 'voxproof store', 32));
  return (id) => aesCipher(createHmac('sha256', master).update(id).digest());
}
