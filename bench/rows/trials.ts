// Whole trials, beside the same work chained from Kaldi's and SPTK's parts.
import { alignFrames, analyse, createAttack, type ConversionAttack } from 'voxproof/attacks';
import { encodeWav, loadSpeech } from 'voxproof/audio';
import {
  adaptMeans,
  convertFrames,
  joinRows,
  prepareMapping,
  scoreMeans,
  speechFeatures,
  trainFullGmm,
} from 'voxproof/dsp';
import type { DiagonalGmm, Matrix, Waveform } from 'voxproof/dsp';
import { trainPitchMap } from '../../lib/attack/conversion/pitch.js';
import { shapeOf } from '../../lib/attack/conversion/shape.js';
import { stackRows } from '../../lib/runtime/arrays.js';
import { meanError } from '../checks.js';
import { backgroundModel, repeat, speakerFrames, utterance } from '../inputs.js';
import { row, task } from '../row.js';

const BATCH = 16;

interface TdGmm {
  ubm: DiagonalGmm;
  means: Matrix;
}

/** wu2013's verifier, with speaker 0 enrolled. */
export function tdGmm(): TdGmm {
  const ubm = backgroundModel(64);
  return { ubm, means: adaptMeans(ubm, speakerFrames(750, 0, 1000), 4) };
}

const score = ({ ubm, means }: TdGmm, audio: Waveform): number =>
  scoreMeans(ubm, [means], speechFeatures(audio).features)[0];

function attackInput() {
  const parallel = repeat(20, (i) => {
    const [source, target] = [2, 0].map((speaker) => analyse(utterance({ speaker, phrase: 1 + i }), 'mlsa'));
    return { source, target, alignment: alignFrames(source, target) };
  });
  const recordings = repeat(BATCH, (session) => utterance({ speaker: 2, session }));
  const utterances = recordings.map((audio) => analyse(audio, 'mlsa'));

  // SPTK is handed the joint GMM that the attack will train, and the converted pitch and shapes.
  const pairs = parallel.map(({ source, target, alignment }) =>
    joinRows(shapeOf(source.melCepstrum), alignment.source, shapeOf(target.melCepstrum), alignment.target),
  );
  const joint = trainFullGmm(stackRows(pairs), { gaussians: 32 });
  const convertPitch = trainPitchMap(
    parallel.map(({ source }) => source),
    parallel.map(({ target }) => target),
  );
  const pitches = utterances.map(({ f0 }) => convertPitch(f0));
  const mapping = prepareMapping(joint);
  const shapes = utterances.map(({ melCepstrum }) => convertFrames(mapping, shapeOf(melCepstrum)));
  return { verifier: tdGmm(), parallel, recordings, utterances, joint, pitches, shapes };
}

export const trialRows = [
  row({
    id: 'gmm-trial',
    title: 'TD-GMM trial: 3.2 s of WAV to a score',
    items: BATCH,
    input: () => ({ verifier: tdGmm(), files: repeat(BATCH, (session) => encodeWav(utterance({ session }))) }),
    job: ({ verifier, files }) =>
      task(
        () => Promise.all(files.map(async (file) => score(verifier, await loadSpeech(file)))),
        (scores) => scores,
      ),
    peers: { Kaldi: { task: 'kaldi.trials', target: 4 } },
    check: meanError(0.005, 'nats a frame'),
  }),
  row({
    id: 'attack-trial',
    title: 'JD-GMM trial: convert, synthesise, score',
    items: BATCH,
    slow: true,
    input: attackInput,
    async job({ verifier, parallel, recordings, utterances }) {
      const attack = (await createAttack('jd-gmm', { vocoder: 'mlsa', shrinkCovariances: false })) as ConversionAttack;
      const { forward } = attack.prepare(parallel, 0);
      const batch = {
        seeds: repeat(BATCH, (seed) => seed),
        audio: async () => recordings,
        frames: async () => utterances,
      };
      return task(
        async () => (await forward(batch)).map(({ audio }) => score(verifier, audio)),
        (scores) => scores,
      );
    },
    peers: {
      'SPTK and Kaldi': { task: 'sptk.attack_trials', target: 12 },
      'SPTK and Kaldi, not converting': { task: 'sptk.converted_trials', target: 12 },
    },
    // The two vocoders draw different noise.
    check: meanError(0.15, 'nats a frame'),
  }),
];
