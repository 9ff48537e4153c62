import { hnmAnalysis, type Matrix, type Waveform } from 'voxproof/dsp';
import { dot, PCM_SCALE, warpedCosines } from '../../test/reference/vocoder/frames.js';
import { distortion, levelError, meanError, relativeError, shareOf } from '../checks.js';
import { joined, repeat, SECONDS, SHORT_SECONDS, utterance } from '../inputs.js';
import { dataTask, row, task, type Peer, type Row } from '../row.js';

/** frames × 513 of power in dB, which is what WORLD describes a frame by. */
function envelopes({ data, rows, cols }: Matrix): number[] {
  const [cepstra, cosines] = [Float64Array.from(data), warpedCosines(1024, cols, 0.42)];
  const decibels = (t: number, bin: number): number =>
    (20 / Math.LN10) * (dot(cepstra, t * cols, cosines, bin * cols, cols) - Math.log(PCM_SCALE));
  return repeat(rows * 513, (i) => decibels(Math.floor(i / 513), i % 513));
}

/** Without its last 5 ms, as SPTK stops at the last frame's centre. */
const upToLastFrame = ({ samples }: Waveform): Float32Array =>
  samples.subarray(0, 80 * Math.ceil(samples.length / 80) - 80);

const melCepstrumRow = (id: string, seconds: number, target?: number): Row =>
  row({
    id,
    title: `Mel-cepstrum, order 30, ${seconds.toPrecision(2)} s`,
    input: () => ({ audio: utterance({ seconds }) }),
    kernel: ({ audio }, { melCepstrum }) => dataTask(() => melCepstrum(audio)),
    peers: { SPTK: { task: 'sptk.mel_cepstrum', target } },
    check: distortion(0.01, 31),
  });

const synthesisRow = (
  id: string,
  vocoder: 'mlsa' | 'hnm',
  items: number,
  seconds: number,
  peers: Record<string, Peer<unknown>>,
): Row =>
  row({
    id,
    title: `${vocoder.toUpperCase()} synthesis, ${seconds.toPrecision(2)} s${items > 1 ? `, each of ${items}` : ''}`,
    items,
    slow: items > 1,
    input() {
      const recordings = repeat(items, (speaker) => utterance({ speaker, seconds }));
      return { recordings, utterances: recordings.map((audio) => hnmAnalysis(audio)) };
    },
    kernel: ({ utterances }, kernels) =>
      task(
        () => kernels[`${vocoder}Synthesis`](utterances),
        (waveforms) => joined(waveforms.map(upToLastFrame)),
      ),
    peers,
    check: relativeError(0.01),
  });

const sptkSynthesis = { task: 'sptk.synthesis', check: levelError(1) };

export const vocoderRows = [
  melCepstrumRow('mel-cepstrum', SECONDS, 80),
  melCepstrumRow('mel-cepstrum-short', SHORT_SECONDS),
  row({
    id: 'rapt',
    title: 'RAPT pitch, 60–400 Hz, 3.2 s',
    input: () => ({ audio: utterance() }),
    // SPTK's frame t is our frame t + 1.
    kernel: ({ audio }, { pitch }) => dataTask(() => pitch(audio).subarray(1)),
    peers: { SPTK: { task: 'sptk.pitch', target: 4 } },
    check: shareOf('frames over 5% apart', 0.05, (a, b) => Math.abs(a - b) > 0.05 * a),
  }),
  row({
    id: 'voiced-band',
    title: 'Maximum voiced frequency, 3.2 s',
    input: () => ({ audio: utterance(), f0: hnmAnalysis(utterance()).f0 }),
    kernel: ({ audio, f0 }, { maxVoicedFrequency }) => dataTask(() => maxVoicedFrequency(audio, f0)),
    check: meanError(10, 'Hz'),
  }),
  synthesisRow('mlsa', 'mlsa', 1, SECONDS, { SPTK: { ...sptkSynthesis, target: 15 } }),
  synthesisRow('mlsa-short', 'mlsa', 1, SHORT_SECONDS, { SPTK: sptkSynthesis }),
  synthesisRow('mlsa-batch', 'mlsa', 19, SECONDS, { SPTK: { ...sptkSynthesis, target: 15 } }),
  row({
    id: 'hnm-analysis',
    title: 'HNM analysis, all three streams, 3.2 s',
    input: () => ({ audio: utterance() }),
    kernel: ({ audio }, { melCepstrum, pitch, maxVoicedFrequency }) =>
      task(
        () => ({ cepstra: melCepstrum(audio), bands: maxVoicedFrequency(audio, pitch(audio)) }),
        ({ cepstra }) => envelopes(cepstra),
      ),
    peers: { "WORLD's envelope alone": { task: 'world.envelope', target: 5, check: meanError(3, 'dB of envelopes') } },
  }),
  synthesisRow('hnm-synthesis', 'hnm', 1, SECONDS, {
    WORLD: { task: 'world.synthesis', target: 5, check: levelError(3) },
  }),
];
