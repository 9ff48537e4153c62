import { crc32 } from 'node:zlib';
import type { Waveform } from '../../runtime/arrays.js';
import type { TensorFormat } from '../../runtime/tensor-file.js';
import { decodeArrayList, encodeArrayList, type Arrays } from './array-lists.js';
import type { LargeParts } from './records.js';

/** The part that holds the fingerprints of the takes of the voiceprint before this one. */
export const FORMER_TAKES = 'former-takes';

const FORMAT: TensorFormat = { name: 'voxproof history', version: 1, errorCode: 'INVALID_VOICEPRINT' };

/** Recordings fill a few pages in turn, so an accepted attempt writes one page of each ring, and not the history. */
interface Ring {
  name: string;
  pages: number;
  pageLength: number;
}

/** The last 17 to 20 accepted recordings, matched through any channel. */
const FINGERPRINTS: Ring = { name: 'fingerprints', pages: 5, pageLength: 4 };
/** The last 1,025 to 1,280, matched sample for sample. */
const CHECKSUMS: Ring = { name: 'checksums', pages: 5, pageLength: 256 };

export const encodeFingerprints = (fingerprints: readonly Arrays[]): Buffer => encodeArrayList(FORMAT, fingerprints);

export const decodeFingerprints = (bytes: Uint8Array, source: string): Arrays[] =>
  decodeArrayList(FORMAT, bytes, source).items;

/** A collision could only reject its maker's own attempt, so a checksum serves as well as a slower hash. */
export const checksumOf = ({ samples }: Waveform): number => crc32(samples) | 0;

/** The recordings that an id has had accepted. `heard` counts all that ever were. */
export class History {
  readonly #heard: number;
  readonly #fingerprints: Arrays[][];
  readonly #checksums: Int32Array[];
  readonly #takes: Arrays[];

  constructor(parts: LargeParts, takes: Uint8Array, heard: number, source: string) {
    const read = (bytes: Uint8Array | undefined): Arrays[] => (bytes ? decodeFingerprints(bytes, source) : []);
    const pagesOf = ({ name, pages }: Ring): Arrays[][] =>
      Array.from({ length: pages }, (_, page) => read(parts[`${name}-${page}`]));
    this.#heard = heard;
    this.#fingerprints = pagesOf(FINGERPRINTS);
    this.#checksums = pagesOf(CHECKSUMS).map(([page]) => (page?.checksums ?? new Int32Array()) as Int32Array);
    this.#takes = [takes, parts[FORMER_TAKES]].flatMap(read);
  }

  get fingerprints(): Arrays[] {
    return [...this.#takes, ...this.#fingerprints.flat()];
  }

  holds(checksum: number): boolean {
    return this.#checksums.some((page) => page.includes(checksum));
  }

  /** The parts to write so that the history holds one more recording. */
  adding(fingerprint: Arrays, checksum: number): LargeParts {
    const [fingerprintPart, fingerprints] = this.#openPage(FINGERPRINTS, this.#fingerprints);
    const [checksumPart, earlier = []] = this.#openPage(CHECKSUMS, this.#checksums);
    const checksums = new Int32Array(earlier.length + 1).fill(checksum);
    checksums.set(earlier);
    return {
      [fingerprintPart]: encodeFingerprints([...(fingerprints ?? []), fingerprint]),
      [checksumPart]: encodeArrayList(FORMAT, [{ checksums }]),
    };
  }

  /** The page that the next recording goes on, and what stays on it: nothing, if the ring has just come round to it. */
  #openPage<Page>({ name, pages, pageLength }: Ring, contents: Page[]): [part: string, kept: Page | undefined] {
    const page = Math.floor(this.#heard / pageLength) % pages;
    return [`${name}-${page}`, this.#heard % pageLength === 0 ? undefined : contents[page]];
  }
}
