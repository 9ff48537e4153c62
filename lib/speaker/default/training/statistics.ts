import { changeSpeed, dtw, gatherRows } from '../../../dsp/index.js';
import { SPEECH_RATE } from '../../../runtime/arrays.js';
import { memoised } from '../../../runtime/collections.js';
import type { Random } from '../../../runtime/random.js';
import { cepstraOf } from '../cepstra.js';
import { bySource, DIMENSIONS, inputCount, inputsOf, SOURCES } from '../embedding.js';
import type { Projection, Projections, Source } from '../embedding.js';
import { extractFeatures } from '../features.js';
import { reaches, type Bandwidth, type Features } from '../front-end.js';
import { isUnusable } from '../quality.js';
import { normaliseRows } from '../kernels.js';
import type { Degrade } from './conditions.js';
import { addScatter, emptyScatter, fitProjection, scatterOf, type Scatter } from './scatter.js';

/** What the projections are learnt from. */
export type Statistics = Record<Source, Scatter>;

/** At another speed, a voice has another pitch and vocal tract: it is a new speaker. */
const SPEEDS = [0.75, 0.85, 0.92, 1, 1.08, 1.16, 1.33];
const DEGRADED_SHARE = 0.67;

export function emptyStatistics(bandwidth: Bandwidth): Statistics {
  return bySource((source) => emptyScatter(inputCount(source, bandwidth)));
}

export function addStatistics(target: Statistics, more: Statistics): void {
  for (const source of SOURCES) addScatter(target[source], more[source]);
}

export async function fitProjections(statistics: Statistics, bandwidth: Bandwidth): Promise<Projections> {
  const fit = (source: Source): Promise<Projection> => fitProjection(statistics[source], DIMENSIONS[source][bandwidth]);
  return { fine: await fit('fine'), envelope: await fit('envelope'), bends: await fit('bends') };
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

export function statisticsOf(copies: readonly Features[][], bandwidth: Bandwidth): Statistics {
  const describe = memoised((features: Features) => {
    const { sounds } = cepstraOf(features, bandwidth);
    normaliseRows(sounds);
    return { sounds, ...bySource((source) => inputsOf(features, source, bandwidth)) };
  });
  const aligned = copies
    .filter((pair) => pair.every((copy) => reaches(copy, bandwidth)))
    .map((pair) => {
      const [first, second] = pair.map(describe);
      return { first, second, path: dtw(first.sounds, second.sounds) };
    });
  return bySource((source) => {
    const pairs = aligned.map(({ first, second, path }) => ({
      first: gatherRows(first[source], path.first),
      second: gatherRows(second[source], path.second),
    }));
    return scatterOf(pairs, inputCount(source, bandwidth));
  });
}
