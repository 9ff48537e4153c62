import { checkAlignable } from '../../attack/alignment.js';
import type { Role } from '../../corpus/manifest-row.js';
import { detectSpeech } from '../../dsp/signal/index.js';
import type { Waveform } from '../../runtime/arrays.js';
import { VoxproofError } from '../../runtime/error.js';
import { whereListed, type Plan } from '../plan/plan.js';
import { loadRecording } from '../recording-audio.js';
import type { Tools } from '../tools.js';
import type { Artefact, Workspace } from '../workspace.js';

/** What the study knows of one piece of audio. */
export interface Observation {
  /** By system; `undefined` where it failed to acquire. */
  features: unknown[];
  /** By countermeasure. */
  traces: unknown[];
}

export interface FeatureShard {
  speaker: number;
  role: Role;
}

export interface FeatureSummary {
  /** Files that cannot be decoded, or are too long to align. */
  problems: string[];
  /** Recordings, by their place in the role's list, with the systems that found no speech in them. */
  failures: { recording: number; systems: string[] }[];
}

export const observationsOf = (speaker: number, role: Role): Artefact<Observation[]> =>
  `observations/${speaker}-${role}`;

export function featureShards({ speakers }: Plan): FeatureShard[] {
  return speakers.flatMap(({ recordings }, speaker) =>
    (Object.keys(recordings) as Role[])
      .filter((role) => recordings[role].length > 0)
      .map((role) => ({ speaker, role })),
  );
}

export async function observe(
  { systems, countermeasures }: Tools,
  audio: Waveform,
  original?: Observation,
): Promise<Observation> {
  const features: unknown[] = [];
  for (const [index, system] of systems.entries()) {
    const sharer = systems.findIndex(({ extract }) => extract === system.extract);
    if (sharer < index) features.push(features[sharer]);
    else
      features.push(system.extract ? ((await system.extract(audio, original?.features[index])) ?? undefined) : audio);
  }
  const traces: unknown[] = [];
  for (const countermeasure of countermeasures) traces.push(await countermeasure.inspect(audio));
  return { features, traces };
}

/** Conversion aligns its training rows, and the test rows that it measures MCD on. */
function isAligned({ conversionPairs }: Plan, { speaker, role }: FeatureShard): boolean {
  if (role !== 'conversion' && role !== 'test') return false;
  return conversionPairs.some(({ source, target }) => source === speaker || target === speaker);
}

/** Decodes every recording, so that a bad file is found before the long work. */
export async function extractFeatures(workspace: Workspace, { speaker, role }: FeatureShard): Promise<FeatureSummary> {
  const { plan } = workspace;
  const tools = role === 'background' ? { ...workspace.tools, countermeasures: [] } : workspace.tools;
  const summary: FeatureSummary = { problems: [], failures: [] };
  const observations: Observation[] = [];
  const mustAlign = isAligned(plan, { speaker, role });

  for (const [index, recording] of plan.speakers[speaker].recordings[role].entries()) {
    let audio: Waveform;
    try {
      audio = await loadRecording(recording);
      if (mustAlign) checkAlignable(audio, recording.path);
    } catch (error) {
      if (!(error instanceof VoxproofError)) throw error;
      summary.problems.push(`${whereListed(plan.manifest, recording)}: ${error.message}`);
      continue;
    }
    if (role === 'conversion') {
      if (!detectSpeech(audio).includes(1)) summary.failures.push({ recording: index, systems: [] });
    } else {
      const observation = await observe(tools, audio);
      observations.push(observation);
      const failed = tools.systems.filter((_, system) => observation.features[system] === undefined);
      if (failed.length > 0) summary.failures.push({ recording: index, systems: failed.map(({ name }) => name) });
    }
    workspace.discard(audio);
  }
  await workspace.save(observationsOf(speaker, role), observations);
  workspace.discard(observations);
  return summary;
}
