// The kernels that have no rival but their twins.
import { mfcc, type Matrix, type Waveform } from 'voxproof/dsp';
import { seededNoise } from '../../test/support/numeric.js';
import type { Values } from '../checks.js';
import { utterance } from '../inputs.js';
import { dataTask, row, type Kernels, type Row } from '../row.js';

interface Material extends Waveform {
  cepstra: Matrix;
  response: Float32Array;
}

const kernelRow = (id: string, title: string, work: (kernels: Kernels, material: Material) => Values | Matrix): Row =>
  row<Material>({
    id,
    title: `${title}, 3.2 s`,
    input: () => ({ ...utterance(), cepstra: mfcc(utterance(), { cepstra: 19 }), response: seededNoise(16_000) }),
    kernel: (material, kernels) => dataTask(() => work(kernels, material)),
  });

const SECTIONS = [0.5, -0.9, -1.6, 1.2].map((a1) => ({ b0: 0.3, b1: 0.1, b2: -0.2, a1, a2: 0.8 }));

export const filterRows = [
  kernelRow('front-end', 'MFCC, deltas, VAD and CMVN', (k, audio) => k.speechFeatures(audio).features),
  kernelRow('deltas', 'Deltas of 19 cepstra', (k, { cepstra }) => k.appendDeltas(cepstra)),
  kernelRow('rasta', 'RASTA of 19 cepstra', (k, { cepstra }) => k.rasta(cepstra)),
  kernelRow('cmvn', 'CMVN of 19 cepstra', (k, { cepstra }) => k.cmvn(cepstra)),
  kernelRow('resample', 'Resampling, 16 to 44.1 kHz', (k, audio) => k.resample(audio, 44_100).samples),
  kernelRow('speed', 'Clock drift', (k, { samples }) => k.changeSpeed(samples, 1.0002)),
  kernelRow('convolve', 'Convolution with 1 s', (k, { samples, response }) => k.convolve(samples, response)),
  kernelRow('biquad', 'Four biquads', (k, { samples }) => k.biquadFilter(samples, SECTIONS)),
  kernelRow('soft-clip', 'Soft clipping', (k, { samples }) => k.softClip(samples, 3)),
  kernelRow('noise', 'Gaussian noise', (k, { samples }) => k.gaussianNoise(samples.length, 1)),
  kernelRow('level', 'Mean, RMS and peak', (k, { samples }) => Object.values(k.signalLevel(samples))),
  row({
    id: 'allocate',
    title: 'For scale: a new array as large as those cepstra',
    input: () => 318 * 19,
    job: (length) => dataTask(() => new Float32Array(length).fill(1)),
  }),
];
