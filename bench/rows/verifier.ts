// The asynchronous verifier with its bundled model. CPU time counts its worker thread too.
import { createVerifier, type Verifier, type VerifierOptions, type VoxproofError } from 'voxproof';
import { encodeWav } from 'voxproof/audio';
import { readDetector, writeDetector } from 'voxproof/defences';
import { meanError, shareOf } from '../checks.js';
import { repeat, utterance } from '../inputs.js';
import { buildPath } from '../machine.js';
import { row, type Row, type Task } from '../row.js';
import { tdGmm } from './trials.js';

const UNDEFENDED: VerifierOptions = { defences: false, lockout: false, threads: 1 };

// A history holds 20 fingerprints, so each of an id's 48 recordings has left it when it comes round again.
const IDS = 2;
const ATTEMPTS = IDS * 48;
// It also holds 1,280 checksums, which take this many rounds to fill.
const WARM_UP_ROUNDS = 27;
const ENROLMENT_SESSION = 1000;
const CANDIDATES = 1000;

const wav = (speaker: number, session: number): Uint8Array => encodeWav(utterance({ speaker, session }));

function closing<Result>(verifier: Verifier, work: () => Promise<Result>, answer: Task<Result>['answer']): Task {
  return { work, answer, close: () => verifier.close() };
}

/** Enrols the first three takes that agree, as a user who is asked to try again would, and returns them. */
async function enrol(verifier: Verifier, speaker: number, session = ENROLMENT_SESSION): Promise<Uint8Array[]> {
  const takes = repeat(3, (take) => wav(speaker, session + take));
  try {
    await verifier.enroll(`${speaker}`, takes);
    return takes;
  } catch (error) {
    if ((error as VoxproofError).code !== 'INCONSISTENT_TAKES') throw error;
    return enrol(verifier, speaker, session + takes.length);
  }
}

/** The bundled detector with no threshold. It does all its work, but lets the benchmark's synthetic voices pass. */
async function lenientDetector(): Promise<string> {
  const path = buildPath('lenient-detector');
  await writeDetector(path, { ...(await readDetector()), threshold: -1e30 });
  return path;
}

/** Speaker 0's takes, and distinct recordings that such a verifier accepts. */
async function acceptedFiles(options: VerifierOptions): Promise<{ takes: Uint8Array[]; files: Uint8Array[] }> {
  const verifier = await createVerifier({ ...options, lockout: false });
  const takes = await enrol(verifier, 0);
  const files = [];
  for (let session = 0; files.length < ATTEMPTS; session++) {
    if (session === ENROLMENT_SESSION) throw new Error('The verifier accepts too few recordings to be timed');
    const file = wav(0, session);
    if ((await verifier.verify('0', file)).accepted) files.push(file);
  }
  await verifier.close();
  return { takes, files };
}

/** One round of attempts, with each id's in turn and the ids side by side. 1 is an acceptance. */
async function verifyAll(verifier: Verifier, files: Uint8Array[]): Promise<Uint8Array> {
  const accepted = new Uint8Array(files.length);
  async function client(id: number): Promise<void> {
    for (let i = id; i < files.length; i += IDS) {
      files[i][files[i].length - 2]++; // A new last sample makes a new checksum.
      accepted[i] = Number((await verifier.verify(`${id}`, files[i])).accepted);
    }
  }
  await Promise.all(repeat(IDS, client));
  return accepted;
}

const verifyRow = (id: string, defences: boolean, target: number): Row =>
  row({
    id,
    title: `\`verify\`, 3.2 s of WAV, ${defences ? 'defences, full history' : 'no defences'}`,
    items: ATTEMPTS,
    slow: true,
    async input() {
      const options = { threads: 1, defences, ...(defences && { detector: await lenientDetector() }) };
      return { options, ...(await acceptedFiles(options)), verifier: tdGmm() };
    },
    async job({ options, takes, files }) {
      const verifier = await createVerifier(options);
      for (let i = 0; i < IDS; i++) await verifier.enroll(`${i}`, takes);
      for (let round = 0; round < WARM_UP_ROUNDS; round++) await verifyAll(verifier, files);
      return closing(
        verifier,
        () => verifyAll(verifier, files),
        (accepted) => accepted,
      );
    },
    peers: { "Kaldi's TD-GMM trial": { task: 'kaldi.trials', target } },
    check: shareOf('rejections by either', 0.03, (accepted, score) => !accepted || score <= 0),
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
  verifyRow('verify', false, 1),
  verifyRow('verify-defended', true, 0.5),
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
      return closing(verifier, () => verifier.identify(audio, { limit: CANDIDATES }), sortedScores);
    },
    peers: {
      '1,000 verifications': {
        async task({ voiceprints, audio }) {
          const verifier = await crowded(voiceprints);
          const attempts = repeat(CANDIDATES, (i) => ({ id: `${i}`, audio }));
          return closing(verifier, () => verifier.verifyBatch(attempts), sortedScores);
        },
        target: 5,
      },
    },
    check: meanError(1e-3, 'nats'),
  }),
];
