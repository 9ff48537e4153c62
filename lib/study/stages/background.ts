import { unique } from '../../runtime/collections.js';
import { VoxproofError } from '../../runtime/error.js';
import { deriveSeed } from '../../runtime/random.js';
import type { System, TrainingRecording } from '../../speaker/system.js';
import type { Plan } from '../plan/plan.js';
import { isTarget } from '../plan/protocol.js';
import { loadRecording } from '../recording-audio.js';
import type { GenderGroup } from '../results/schema.js';
import type { Artefact, Workspace } from '../workspace.js';
import { observationsOf } from './features.js';

export interface BackgroundShard {
  system: number;
  group: GenderGroup;
}

/** The training that serves a system for a group. Systems that train alike share the first one's. */
function trainingFor(systems: System[], system: number, group: GenderGroup): BackgroundShard {
  const { train, extract, trainsByGender } = systems[system];
  return {
    system: systems.findIndex(
      (other) => other.train === train && other.extract === extract && other.trainsByGender === trainsByGender,
    ),
    group: trainsByGender ? group : 'all',
  };
}

const backgroundName = ({ system, group }: BackgroundShard): Artefact<unknown> => `backgrounds/${system}-${group}`;

export function backgroundOf(workspace: Workspace, system: number, group: GenderGroup): unknown {
  const { systems } = workspace.tools;
  return systems[system].train && workspace.load(backgroundName(trainingFor(systems, system, group)));
}

export function backgroundShards({ speakers }: Plan, systems: System[]): BackgroundShard[] {
  const groups = unique(speakers.filter(isTarget).map(({ group }) => group));
  const shards = systems.flatMap(({ train }, system) =>
    train ? groups.map((group) => trainingFor(systems, system, group)) : [],
  );
  return [...new Map(shards.map((shard) => [backgroundName(shard), shard])).values()];
}

export async function trainBackground(workspace: Workspace, shard: BackgroundShard): Promise<void> {
  const { speakers, setup, manifest } = workspace.plan;
  const system = workspace.tools.systems[shard.system];
  const recordings = speakers.flatMap(({ group, recordings: { background } }, index): TrainingRecording<unknown>[] => {
    if (background.length === 0 || (shard.group !== 'all' && group !== shard.group)) return [];
    const observations = workspace.read(observationsOf(index, 'background'));
    return background
      .map((recording, take) => ({
        speaker: recording.speaker,
        gender: recording.gender,
        phrase: recording.phrase,
        session: recording.session,
        features: observations[take].features[shard.system],
        audio: () => loadRecording(recording),
      }))
      .filter(({ features }) => features !== undefined);
  });
  if (recordings.length === 0) {
    throw new VoxproofError(
      'INVALID_MANIFEST',
      `${manifest}: ${system.name} found no speech in any background row (gender: ${shard.group})`,
    );
  }
  await workspace.save(
    backgroundName(shard),
    await system.train?.(recordings, deriveSeed(setup.seed, 'background', shard.group)),
  );
}
