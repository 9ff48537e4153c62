import { listedAttacks } from '../plan/conditions.js';
import { parallelCount } from '../plan/pairs.js';
import { enrolmentTakes, isTarget } from '../plan/protocol.js';
import { shardsOf } from '../shards.js';
import type { Workspace } from '../workspace.js';
import { GENDER_GROUPS } from './evaluate.js';
import type { StudyResults } from './schema.js';

type CorpusSummary = StudyResults['corpus'];

function groupSizes({ plan, tools }: Workspace): CorpusSummary['groups'] {
  return GENDER_GROUPS.flatMap((gender) => {
    const speakers = plan.speakers.filter(({ group }) => gender === 'all' || group === gender);
    if (speakers.length === 0) return [];
    const models = tools.systems.map((system): [string, number] => [
      system.name,
      speakers.reduce((count, speaker) => count + enrolmentTakes(plan, speaker, system).size, 0),
    ]);
    return {
      gender,
      backgroundSpeakers: speakers.filter(({ recordings }) => recordings.background.length > 0).length,
      targetSpeakers: speakers.filter(isTarget).length,
      models: Object.fromEntries(models),
    };
  });
}

function failuresToAcquire(workspace: Workspace): CorpusSummary['failuresToAcquire'] {
  return shardsOf(workspace, 'features').flatMap(({ input, output }) =>
    workspace.read(output).failures.map(({ recording, systems }) => {
      const { listedPath, line = null } = workspace.plan.speakers[input.speaker].recordings[input.role][recording];
      return { path: listedPath, line, systems };
    }),
  );
}

export function summariseCorpus(workspace: Workspace): CorpusSummary {
  const { speakers, conditions, conversionPairs, synthetic } = workspace.plan;
  return {
    synthetic,
    listedAttacks: listedAttacks(speakers).filter((name) => conditions.some(({ attack }) => attack === name)),
    conversionUtterances: conversionPairs.reduce((most, pair) => Math.max(most, parallelCount(speakers, pair)), 0),
    groups: groupSizes(workspace),
    failuresToAcquire: failuresToAcquire(workspace),
  };
}
