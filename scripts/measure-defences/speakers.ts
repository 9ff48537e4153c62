import type { ImpulseResponses } from '../../lib/attack/index.js';
import { loadSpeech } from '../../lib/audio/index.js';
import { readManifest } from '../../lib/corpus/index.js';
import { groupBy } from '../../lib/runtime/collections.js';
import { extractFeatures, isUnusable, type Features } from '../../lib/speaker/default/index.js';
import { waveform } from './alterations.js';

/** One speaker's takes of one phrase, at 16 kHz. */
export interface Phrase {
  enrol: Float32Array[];
  test: Float32Array[];
}

export interface Speaker {
  gender?: string;
  /** In the order of their names, which all speakers share. */
  phrases: Phrase[];
}

/** What a measurement has to work with. */
export interface Material {
  speakers: Speaker[];
  /** For training. */
  background: Speaker[];
  responses?: ImpulseResponses;
}

const ENROLMENT_TAKES = 3;

/** The recording's features, or nothing if a verifier would refuse it. */
export function usable(samples: Float32Array): Features[] {
  const features = extractFeatures(waveform(samples));
  return isUnusable(features) ? [] : [features];
}

/** The tested speakers, or else the background speakers with their first takes as enrolment. */
export async function loadSpeakers(manifest: string, background: boolean): Promise<Speaker[]> {
  const roles = background ? ['background'] : ['enrol', 'test'];
  const rows = (await readManifest(manifest, 'wu2016')).rows
    .filter(({ role }) => roles.includes(role))
    .sort((a, b) => a.phrase.localeCompare(b.phrase) || roles.indexOf(a.role) - roles.indexOf(b.role));

  const speakers: Speaker[] = [];
  for (const own of groupBy(rows, ({ speaker }) => speaker).values()) {
    const phrases: Phrase[] = [];
    for (const takes of groupBy(own, ({ phrase }) => phrase).values()) {
      if (takes.length <= ENROLMENT_TAKES) continue;
      const audio: Float32Array[] = [];
      for (const { path } of takes) audio.push((await loadSpeech({ path })).samples);
      phrases.push({ enrol: audio.slice(0, ENROLMENT_TAKES), test: audio.slice(ENROLMENT_TAKES) });
    }
    speakers.push({ gender: own[0].gender, phrases });
  }
  return speakers;
}
