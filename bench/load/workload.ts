import { join } from 'node:path';
import { createVerifier, type Verifier, type VerifierOptions } from 'voxproof';
import { encodeWav } from 'voxproof/audio';
import { readDetector, writeDetector } from 'voxproof/defences';
import { repeat, SECONDS, utterance } from '../inputs.js';

export interface Attempt {
  id: string;
  /** Changes when the next attempt is drawn, in its last `STAMP_BYTES` only. */
  audio: Uint8Array;
  /** Call if the attempt was refused unheard, so that the id's next one says the same. */
  putBack(): void;
}

export const STAMP_BYTES = 8;
// More than a history has fingerprints, so that a recording has left it when it comes round again.
const RECORDINGS = 40;
const MAX_SESSIONS = 1000;

/** One synthetic voice, enrolled under many ids, and recordings of it that the default verifier accepts. */
export class Workload {
  private constructor(
    /** The bundled detector, at the same cost, with a threshold that lets a synthetic voice pass. */
    readonly detector: string,
    readonly takes: Uint8Array[],
    readonly recordings: Uint8Array[],
  ) {}

  static async create(folder: string, seconds = SECONDS): Promise<Workload> {
    const detector = join(folder, 'lenient-detector.safetensors');
    await writeDetector(detector, { ...(await readDetector()), threshold: -1e30 });
    const verifier = await createVerifier({ detector, lockout: false, threads: 1 });
    let session = 0;
    const next = (): Uint8Array => {
      if (session === MAX_SESSIONS) throw new Error('The verifier accepts too few of the synthetic recordings');
      return encodeWav(utterance({ session: session++, seconds }));
    };
    let takes = repeat(3, next);
    while (!(await verifier.enroll('voice', takes).catch(() => false))) takes = repeat(3, next);
    const recordings = [];
    while (recordings.length < RECORDINGS) {
      const audio = next();
      if ((await verifier.verify('voice', audio)).accepted) recordings.push(audio);
    }
    await verifier.close();
    return new Workload(detector, takes, recordings);
  }

  /** A verifier that holds the ids 0 to `ids` − 1. */
  async verifier(ids: number, options: VerifierOptions = {}): Promise<Verifier> {
    const verifier = await createVerifier({ detector: this.detector, ...options });
    await verifier.enroll('0', this.takes, { replace: true });
    const voiceprint = await verifier.exportVoiceprint('0');
    let next = 1;
    const importer = async (): Promise<void> => {
      while (next < ids) await verifier.importVoiceprint(`${next++}`, voiceprint);
    };
    await Promise.all(repeat(128, importer));
    return verifier;
  }

  /** Attempts that stride through the ids. A serial number in the last four samples makes no two files alike. */
  attempts(ids: number): () => Attempt {
    const spoken = new Uint32Array(ids);
    let serial = 0;
    return () => {
      const id = (++serial * 7919) % ids;
      const audio = this.recordings[spoken[id]++ % RECORDINGS];
      for (let i = 0; i < STAMP_BYTES / 2; i++) audio[audio.length - STAMP_BYTES + 2 * i] = serial >> (8 * i);
      return { id: `${id}`, audio, putBack: () => void spoken[id]-- };
    };
  }
}
