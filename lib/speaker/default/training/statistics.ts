import { affineTransform, changeSpeed, dtw, gatherRows } from '../../../dsp/index.js';
import { SPEECH_RATE, zeroMatrix, type Matrix } from '../../../runtime/arrays.js';
import { memoised } from '../../../runtime/collections.js';
import type { Random } from '../../../runtime/random.js';
import { FRAME_DIMENSIONS, SPECTRUM_DIMENSIONS, spectrumShape, type Space } from '../embedding.js';
import { extractFeatures } from '../features.js';
import { BAND_COUNTS, CONTEXT_KERNELS, contextsOf, type Bandwidth, type Features } from '../front-end.js';
import { isUnusable } from '../quality.js';
import type { Degrade } from './conditions.js';
import { addScatter, emptyScatter, fitProjection, scatterOf, type Pairs, type Scatter } from './scatter.js';

/** What a space is learnt from. */
export type Statistics = Record<keyof Space, Scatter>;

export const STREAMS = ['frames', 'spectrum'] as const;

/** At another speed, a voice has another pitch and vocal tract: it is a new speaker. */
const SPEEDS = [0.85, 0.92, 1, 1.08, 1.16];
const DEGRADED_SHARE = 0.67;
const ALIGNMENT_CEPSTRA = 16;

export const inputsOf = (bandwidth: Bandwidth): Record<keyof Space, number> => ({
  frames: CONTEXT_KERNELS.rows * BAND_COUNTS[bandwidth],
  spectrum: BAND_COUNTS[bandwidth],
});

export function emptyStatistics(bandwidth: Bandwidth): Statistics {
  const { frames, spectrum } = inputsOf(bandwidth);
  return { frames: emptyScatter(frames), spectrum: emptyScatter(spectrum) };
}

export function addStatistics(target: Statistics, source: Statistics, weight = 1): void {
  for (const stream of STREAMS) addScatter(target[stream], source[stream], weight);
}

export async function fitSpace({ frames, spectrum }: Statistics): Promise<Space> {
  return {
    frames: await fitProjection(frames, FRAME_DIMENSIONS),
    spectrum: await fitProjection(spectrum, SPECTRUM_DIMENSIONS),
  };
}

export function usableFeatures(samples: Float32Array): Features | undefined {
  const features = extractFeatures({ samples, sampleRate: SPEECH_RATE });
  return isUnusable(features) ? undefined : features;
}

/** Altered copies of one speaker's takes of one phrase, in pairs at the same speed. A lone take pairs with itself. */
export function pairedCopies(takes: readonly Float32Array[], degrade: Degrade, random: Random): Features[][] {
  return SPEEDS.flatMap((speed) => {
    const copies = (takes.length > 1 ? random.sample(takes, takes.length) : [takes[0], takes[0]])
      .map((take) => (speed === 1 ? take : changeSpeed(take, speed)))
      .map((take) => usableFeatures(random.uniform() < DEGRADED_SHARE ? degrade(take, random) : take))
      .filter((copy) => copy !== undefined);
    return copies.slice(1).map((copy, index) => [copies[index], copy]);
  });
}

/** Low cepstra and their slopes, which align takes before any space has been learnt. */
const alignmentBasis = memoised((bandwidth: Bandwidth): Matrix => {
  const bands = BAND_COUNTS[bandwidth];
  const basis = zeroMatrix(inputsOf(bandwidth).frames, 2 * ALIGNMENT_CEPSTRA);
  for (let band = 0; band < bands; band++) {
    for (let k = 0; k < ALIGNMENT_CEPSTRA; k++) {
      const weight = k === 0 ? 0.35 : Math.cos((Math.PI * k * (band + 0.5)) / bands);
      basis.data[band * basis.cols + k] = basis.data[(bands + band) * basis.cols + ALIGNMENT_CEPSTRA + k] = weight;
    }
  }
  return basis;
});

export function statisticsOf(copies: readonly Features[][], bandwidth: Bandwidth): Statistics {
  const describe = memoised((features: Features) => {
    const { contexts, spectrum } = contextsOf(features, bandwidth);
    return { contexts, shape: spectrumShape(spectrum), cepstra: affineTransform(contexts, alignmentBasis(bandwidth)) };
  });
  const frames: Pairs[] = [];
  const spectra: Pairs[] = [];
  for (const pair of copies.filter((both) => both.every(({ speech }) => speech[bandwidth]))) {
    const [a, b] = pair.map(describe);
    const path = dtw(a.cepstra, b.cepstra);
    frames.push({ first: gatherRows(a.contexts, path.first), second: gatherRows(b.contexts, path.second) });
    spectra.push({ first: a.shape, second: b.shape });
  }
  const inputs = inputsOf(bandwidth);
  return { frames: scatterOf(frames, inputs.frames), spectrum: scatterOf(spectra, inputs.spectrum) };
}
