// The asynchronous verifier with its bundled model. CPU time counts its worker thread too.
import { createVerifier, type Verifier, type VerifierOptions, type VoxproofError } from 'voxproof';
import { encodeWav } from 'voxproof/audio';
import { meanError, shareOf } from '../checks.js';
import { repeat, utterance } from '../inputs.js';
import { row, task, type Row, type Task } from '../row.js';
import { tdGmm } from './trials.js';

const UNDEFENDED: VerifierOptions = { defences: false, lockout: false, threads: 1 };

// A history holds 20 fingerprints, so each of an id's 48 recordings has left it when it comes round again.
const IDS = 2;
const ATTEMPTS = IDS * 48;
// It also holds 1,280 checksums, which take this many rounds to fill.
const WARM_UP_ROUNDS = 27;
const CANDIDATES = 1000;

const wav = (speaker: number, session: number): Uint8Array => encodeWav(utterance({ speaker, session }));
const closing = (verifier: Verifier, open: Task): Task => ({ ...open, close: () => verifier.close() });

/** Enrols the first three takes that agree, as a user who is asked to try again would, and returns them. */
async function enrol(verifier: Verifier, speaker: number, session = 1000): Promise<Uint8Array[]> {
  const takes = repeat(3, (take) => wav(speaker, session + take));
  try {
    await verifier.enroll(`${speaker}`, takes);
    return takes;
  } catch (error) {
    if ((error as VoxproofError).code !== 'INCONSISTENT_TAKES') throw error;
    return enrol(verifier, speaker, session + takes.length);
  }
}

/** Speaker 0's takes, and distinct recordings that the verifier accepts. */
async function acceptedFiles(): Promise<{ takes: Uint8Array[]; files: Uint8Array[] }> {
  const verifier = await createVerifier(UNDEFENDED);
  const takes = await enrol(verifier, 0);
  const files = repeat(3 * ATTEMPTS, (session) => wav(0, session));
  const decisions = await verifier.verifyBatch(files.map((audio) => ({ id: '0', audio })));
  await verifier.close();
  return { takes, files: files.filter((_, i) => decisions[i].accepted).slice(0, ATTEMPTS) };
}

const verifyRow = (id: string, title: string, options: VerifierOptions, target: number): Row =>
  row({
    id,
    title,
    items: ATTEMPTS,
    slow: true,
    input: async () => ({ ...(await acceptedFiles()), verifier: tdGmm() }),
    async job({ takes, files }) {
      const verifier = await createVerifier({ threads: 1, ...options });
      for (let i = 0; i < IDS; i++) await verifier.enroll(`${i}`, takes);
      const work = async (): Promise<number[]> => {
        const accepted = repeat(ATTEMPTS, () => 0);
        const client = async (first: number): Promise<void> => {
          for (let i = first; i < ATTEMPTS; i += IDS) {
            files[i][files[i].length - 2]++; // A new last sample makes a new checksum.
            accepted[i] = Number((await verifier.verify(`${first}`, files[i])).accepted);
          }
        };
        await Promise.all(repeat(IDS, client));
        return accepted;
      };
      for (let round = 0; round < WARM_UP_ROUNDS; round++) await work();
      return closing(
        verifier,
        task(work, (accepted) => accepted),
      );
    },
    peers: { "Kaldi's TD-GMM trial": { task: 'kaldi.trials', target } },
    check: shareOf('rejections by either', 0, (accepted, score) => !accepted || score <= 0),
  });

/** A verifier whose ids share the given voiceprints in turn. */
async function crowded(voiceprints: Uint8Array[]): Promise<Verifier> {
  const verifier = await createVerifier(UNDEFENDED);
  for (let i = 0; i < CANDIDATES; i++) await verifier.importVoiceprint(`${i}`, voiceprints[i % voiceprints.length]);
  return verifier;
}

const sortedScores = (results: { score: number | null }[]): Float64Array =>
  Float64Array.from(results, ({ score }) => score ?? NaN).sort();

export const verifierRows = [
  verifyRow('verify', '`verify`, 3.2 s of WAV, no defences', { defences: false }, 1),
  verifyRow('verify-defended', '`verify`, replay defence, full history', { defences: { synthetic: false } }, 0.5),
  row({
    id: 'identify',
    title: '`identify` among 1,000 ids',
    slow: true,
    async input() {
      const verifier = await createVerifier(UNDEFENDED);
      const voiceprints = [];
      for (let speaker = 0; speaker < 20; speaker++) {
        await enrol(verifier, speaker);
        voiceprints.push(await verifier.exportVoiceprint(`${speaker}`));
      }
      await verifier.close();
      return { voiceprints, audio: wav(0, 0) };
    },
    async job({ voiceprints, audio }) {
      const verifier = await crowded(voiceprints);
      return closing(
        verifier,
        task(() => verifier.identify(audio, { limit: CANDIDATES }), sortedScores),
      );
    },
    peers: {
      '1,000 verifications': {
        async task({ voiceprints, audio }) {
          const verifier = await crowded(voiceprints);
          const attempts = repeat(CANDIDATES, (i) => ({ id: `${i}`, audio }));
          return closing(
            verifier,
            task(() => verifier.verifyBatch(attempts), sortedScores),
          );
        },
        target: 5,
      },
    },
    check: meanError(1e-3, 'nats'),
  }),
];
