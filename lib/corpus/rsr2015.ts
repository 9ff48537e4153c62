import { resolve } from 'node:path';
import { groupBy } from '../runtime/collections.js';
import { problemsError, VoxproofError } from '../runtime/error.js';
import type { Listing } from './manifest-fields.js';
import type { Gender, ManifestRow } from './manifest-row.js';
import { assignRoles, PROTOCOLS, type RoleProtocol } from './roles.js';

/** Speaker, session and sentence, as in m001_01_001.sph. Copies converted to WAV or FLAC serve too. */
const FILE_NAME = /(?:^|\/)([mf]\d{3})_(\d{2})_(\d{3})\.(?:sph|wav|flac)$/i;

/** Both papers use Parts I and II, of 30 sentences each, and not the digits of Part III. */
const LAST_SENTENCE = 60;

/** `files` are paths from `folder`. */
export function rsr2015Rows(folder: string, files: readonly string[], protocol: RoleProtocol): ManifestRow[] {
  const listings = files.toSorted().flatMap((file): Listing[] => {
    const [, name, session, phrase] = FILE_NAME.exec(file) ?? [];
    if (!name || Number(phrase) > LAST_SENTENCE) return [];
    const speaker = name.toLowerCase();
    return [{ path: resolve(folder, file), speaker, gender: speaker[0] as Gender, phrase, session }];
  });
  if (listings.length === 0) {
    throw new VoxproofError(
      'INVALID_MANIFEST',
      `${folder} is a folder, but has no RSR2015 recordings (such as sph/male/m001/m001_01_001.sph). ` +
        'For another corpus, name its manifest file, which "voxproof manifest" can write',
    );
  }
  const copies = [...groupBy(listings, ({ speaker, session, phrase }) => speaker + session + phrase).values()]
    .filter((same) => same.length > 1)
    .map(([first, second]) => `${second.path} is the same recording as ${first.path}. Keep one of them in the folder`);
  if (copies.length > 0) throw problemsError('INVALID_MANIFEST', copies);

  const layout = {
    phraseNumber: ({ phrase }: Listing) => Number(phrase),
    sessionNumber: ({ session }: Listing) => Number(session),
    phraseCount: PROTOCOLS[protocol].phrases,
    conversionSessions: 1,
    paperSized: true,
  };
  return assignRoles(listings, protocol, layout, folder);
}
