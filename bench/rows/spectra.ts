import { realFft, type Matrix, type Waveform } from 'voxproof/dsp';
import { zeroMatrix } from '../../lib/runtime/arrays.js';
import { noiseMatrix } from '../../test/support/numeric.js';
import { relativeError } from '../checks.js';
import { SECONDS, SHORT_SECONDS, utterance } from '../inputs.js';
import { fftJs, meydaMfcc } from '../peers/npm.js';
import { dataTask, row, type Row } from '../row.js';

const FFT_BATCH = 318;

const mfccRow = (id: string, seconds: number, target?: number): Row =>
  row<{ audio: Waveform }>({
    id,
    title: `MFCC, 27 filters, ${seconds.toPrecision(2)} s`,
    input: () => ({ audio: utterance({ seconds }) }),
    kernel: ({ audio }, { mfcc }) => dataTask(() => mfcc(audio)),
    peers: {
      // It leaves each frame's mean in.
      torchaudio: { task: 'spectra.torchaudio_mfcc', target, check: relativeError(0.05) },
      Kaldi: { task: 'kaldi.mfcc' },
      // Its filters' edges are rounded to whole bins.
      meyda: { task: meydaMfcc, check: relativeError(0.25) },
    },
  });

export const spectrumRows = [
  row<{ signals: Matrix }>({
    id: 'fft',
    title: `Real FFT, 512 points, each of ${FFT_BATCH}`,
    items: FFT_BATCH,
    input: () => ({ signals: noiseMatrix(FFT_BATCH, 512) }),
    kernel({ signals }, kernels) {
      const output = zeroMatrix(signals.rows, signals.cols + 2);
      return dataTask(() => kernels.realFft(signals, output));
    },
    peers: {
      FFTW: { task: 'spectra.fftw', target: 1.5 },
      PyTorch: { task: 'spectra.torch_fft' },
      'fft.js': { task: fftJs },
    },
  }),
  row({
    id: 'fft-inverse',
    title: `Its inverse, each of ${FFT_BATCH}`,
    items: FFT_BATCH,
    input: () => realFft(noiseMatrix(FFT_BATCH, 512)),
    kernel(spectra, { inverseRealFft }) {
      const output = zeroMatrix(spectra.rows, spectra.cols - 2);
      return dataTask(() => inverseRealFft(spectra, output));
    },
  }),
  mfccRow('mfcc', SECONDS, 3),
  mfccRow('mfcc-short', SHORT_SECONDS),
  { ...mfccRow('mfcc-long', 60), slow: true },
];
