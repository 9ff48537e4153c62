import { crc32 } from 'node:zlib';
import type { Waveform } from '../../runtime/arrays.js';
import { decodeArrayList, encodeArrayList, type Arrays } from './array-lists.js';
import type { LargeParts } from './records.js';

/** The part that holds the fingerprints of the takes of the voiceprint before this one. */
export const FORMER_TAKES = 'former-takes';

/** Recordings fill a few pages in turn, so an accepted attempt writes one page of each ring, and not the history. */
interface Ring {
  pages: string[];
  pageLength: number;
}

const ring = (name: string, pages: number, pageLength: number): Ring => ({
  pages: Array.from({ length: pages }, (_, page) => `${name}-${page}`),
  pageLength,
});

/** The last 15 or 16 accepted recordings, matched through any channel. A page is a list of fingerprints. */
const FINGERPRINTS = ring('fingerprints', 8, 2);
/** The last 1,025 to 1,280, matched sample for sample. A page is one item, with the array `checksums`. */
const CHECKSUMS = ring('checksums', 5, 256);

/** A collision could only reject its maker's own attempt, so a checksum serves as well as a slower hash. */
export const checksumOf = ({ samples }: Waveform): number => crc32(samples) | 0;

/** What a record keeps of the recordings that were accepted. `heard` counts all that ever were. */
export class History {
  constructor(
    private readonly parts: LargeParts,
    private readonly heard: number,
    private readonly source: string,
  ) {}

  fingerprints(): Arrays[] {
    return [FORMER_TAKES, ...FINGERPRINTS.pages].flatMap((part) => this.#read(part));
  }

  holds(checksum: number): boolean {
    return CHECKSUMS.pages.some((page) => this.#checksumsOn(page).includes(checksum));
  }

  /** The parts to write so that the history holds one more recording. */
  adding(fingerprint: Arrays, checksum: number): LargeParts {
    const [prints, sums] = [this.#nextPlace(FINGERPRINTS), this.#nextPlace(CHECKSUMS)];
    const checksums = new Int32Array(sums.slot + 1).fill(checksum);
    checksums.set(this.#checksumsOn(sums.page).subarray(0, sums.slot));
    return {
      [prints.page]: encodeArrayList([fingerprint], prints.slot > 0 ? this.parts[prints.page] : undefined),
      [sums.page]: encodeArrayList([{ checksums }]),
    };
  }

  #nextPlace({ pages, pageLength }: Ring): { page: string; slot: number } {
    return { page: pages[Math.floor(this.heard / pageLength) % pages.length], slot: this.heard % pageLength };
  }

  #read(part: string): Arrays[] {
    return part in this.parts ? decodeArrayList(this.parts[part], this.source) : [];
  }

  #checksumsOn(page: string): Arrays[string] {
    return this.#read(page).at(0)?.checksums ?? new Int32Array();
  }
}
