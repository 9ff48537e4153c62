import { affineTransform, changeSpeed, dtw, gatherRows } from '../../../dsp/index.js';
import { SPEECH_RATE } from '../../../runtime/arrays.js';
import { memoised } from '../../../runtime/collections.js';
import type { Random } from '../../../runtime/random.js';
import { byPart, DIMENSIONS, inputCount, inputsOf, PARTS, type ByPart, type Projections } from '../embedding.js';
import { extractFeatures } from '../features.js';
import {
  BAND_COUNTS,
  byBandwidth,
  byView,
  cosineBasis,
  reaches,
  VIEWS,
  type Bandwidth,
  type Features,
  type View,
} from '../front-end.js';
import { isUnusable } from '../quality.js';
import type { Degrade } from './conditions.js';
import { addScatter, emptyScatter, fitProjection, scatterOf, type Scatter } from './scatter.js';

/** What the projections are learnt from. */
export type Statistics = ByPart<Scatter>;

/** At another speed, a voice has another pitch and vocal tract: it is a new speaker. */
const SPEEDS = [0.85, 0.92, 1, 1.08, 1.16];
const DEGRADED_SHARE = 0.67;

export function emptyStatistics(bandwidth: Bandwidth): Statistics {
  return byPart((view, part) => emptyScatter(inputCount(view, part, bandwidth)));
}

export function addStatistics(target: Statistics, source: Statistics, weight = 1): void {
  for (const view of VIEWS) for (const part of PARTS) addScatter(target[view][part], source[view][part], weight);
}

export async function fitProjections(statistics: Statistics): Promise<Projections> {
  const fitView = async (view: View): Promise<Projections[View]> => ({
    frames: await fitProjection(statistics[view].frames, DIMENSIONS[view].frames),
    spectrum: await fitProjection(statistics[view].spectrum, DIMENSIONS[view].spectrum),
  });
  return { fine: await fitView('fine'), envelope: await fitView('envelope') };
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
const ALIGNMENT_BASES = byBandwidth((bandwidth) => cosineBasis(BAND_COUNTS.fine[bandwidth], [16, 16]));

export function statisticsOf(copies: readonly Features[][], bandwidth: Bandwidth): Statistics {
  const describe = memoised((features: Features) => byView((view) => inputsOf(features, view, bandwidth)));
  const aligned = copies
    .filter((pair) => pair.every((copy) => reaches(copy, bandwidth)))
    .map((pair) => {
      const both = pair.map(describe);
      const [first, second] = both.map(({ fine }) => affineTransform(fine.frames, ALIGNMENT_BASES[bandwidth]));
      return { both, path: dtw(first, second) };
    });
  return byPart((view, part) => {
    const pairs = aligned.map(({ both, path }) => {
      const [first, second] = both.map((inputs) => inputs[view][part]);
      if (part === 'spectrum') return { first, second };
      return { first: gatherRows(first, path.first), second: gatherRows(second, path.second) };
    });
    return scatterOf(pairs, inputCount(view, part, bandwidth));
  });
}
