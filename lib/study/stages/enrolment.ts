import type { Plan } from '../plan/plan.js';
import { enrolmentTakes, isTarget } from '../plan/protocol.js';
import type { Artefact, Workspace } from '../workspace.js';
import { backgroundOf } from './background.js';
import { observationsOf } from './features.js';

export interface EnrolmentShard {
  speaker: number;
}

export interface Enrolment {
  /** By system, then by phrase; `undefined` where enrolment failed. */
  models: Map<string, unknown>[];
  /** The countermeasures' traces of every enrolment and test take. */
  heard: { id: string; phrase: string; traces: unknown[] }[];
}

export const enrolmentOf = (speaker: number): Artefact<Enrolment> => `enrolments/${speaker}`;

export function enrolmentShards({ speakers }: Plan): EnrolmentShard[] {
  return speakers.flatMap((speaker, index) => (isTarget(speaker) ? [{ speaker: index }] : []));
}

function heardTakes(workspace: Workspace, speaker: number): Enrolment['heard'] {
  const { recordings } = workspace.plan.speakers[speaker];
  if (workspace.tools.countermeasures.length === 0) return [];
  return (['enrol', 'test'] as const).flatMap((role) =>
    recordings[role].map(({ id, phrase }, take) => ({
      id,
      phrase,
      traces: workspace.load(observationsOf(speaker, role))[take].traces,
    })),
  );
}

export async function enrolSpeaker(workspace: Workspace, shard: EnrolmentShard): Promise<void> {
  const { plan, tools } = workspace;
  const speaker = plan.speakers[shard.speaker];
  const observations = workspace.read(observationsOf(shard.speaker, 'enrol'));
  const models = tools.systems.map(() => new Map<string, unknown>());

  for (const [index, system] of tools.systems.entries()) {
    const background = backgroundOf(workspace, index, speaker.group);
    for (const [phrase, places] of enrolmentTakes(plan, speaker, system)) {
      const takes = places.map((place) => observations[place].features[index]).filter((take) => take !== undefined);
      models[index].set(phrase, takes.length > 0 ? ((await system.enrol(takes, background)) ?? undefined) : undefined);
    }
  }
  await workspace.save(enrolmentOf(shard.speaker), { models, heard: heardTakes(workspace, shard.speaker) });
}
