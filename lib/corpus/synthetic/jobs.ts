import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { encodeWav } from '../../audio/encode-wav.js';
import { unwritable } from '../../runtime/files.js';
import { synthesiseUtterance, type SyntheticUtterance } from './utterance.js';

/** These skip `writeWhole`, whose flush costs more than the synthesis: the manifest, written last, vouches for them. */
export function writeUtterances(utterances: (SyntheticUtterance & { path: string })[]): void {
  for (const utterance of utterances) {
    const file = encodeWav(synthesiseUtterance(utterance));
    try {
      mkdirSync(dirname(utterance.path), { recursive: true });
      writeFileSync(utterance.path, file);
    } catch (cause) {
      throw unwritable(utterance.path, cause);
    }
  }
}
