import { chunked } from '../../runtime/collections.js';
import type { System } from '../../speaker/system.js';
import { listedAttackName } from '../plan/conditions.js';
import { BASELINE, WRONG_PHRASE, type Condition, type Plan } from '../plan/plan.js';
import { isTarget } from '../plan/protocol.js';
import type { Workspace } from '../workspace.js';
import { observationsOf } from './features.js';
import { scoreProbes, type Claim, type TrialOutput } from './scoring.js';

// Bounds the models that a shard holds at once.
const TARGETS_A_SHARD = 64;

export interface StoredShard {
  condition: number;
  source: number;
  targets: number[];
}

/** The rows that a condition's trials are made from. */
export function presentedRole({ kind, attack }: Condition): 'test' | 'attack' {
  return kind === 'stored' && attack !== BASELINE && attack !== WRONG_PHRASE ? 'attack' : 'test';
}

export function storedShards({ speakers, conditions }: Plan): StoredShard[] {
  const enrolled = [...speakers.keys()].filter((speaker) => isTarget(speakers[speaker]));
  return conditions.flatMap((condition, index) =>
    speakers.flatMap(({ recordings, group }, source) => {
      if (condition.kind !== 'stored' || recordings[presentedRole(condition)].length === 0) return [];
      const claimed = enrolled.filter((target) =>
        condition.attack === BASELINE ? speakers[target].group === group : target === source,
      );
      return chunked(claimed, TARGETS_A_SHARD).map((targets) => ({ condition: index, source, targets }));
    }),
  );
}

/** Scores recordings as they are: the baseline, wrong phrases, and the spoofs that a manifest lists. */
export async function scoreStored(workspace: Workspace, shard: StoredShard): Promise<TrialOutput> {
  const { speakers, conditions, passPhrases } = workspace.plan;
  const condition = conditions[shard.condition];
  const role = presentedRole(condition);
  const observations = workspace.read(observationsOf(shard.source, role));
  const probes = speakers[shard.source].recordings[role]
    .map((recording, place) => ({ recording, place, observation: observations[place] }))
    .filter(({ recording: { attack } }) => role === 'test' || listedAttackName(attack ?? '') === condition.attack);

  const claimsFor = (spoken: string, system: System): Claim[] => {
    if (condition.attack !== WRONG_PHRASE) return shard.targets.map((target) => ({ target, phrase: spoken }));
    const others = system.textIndependent ? [] : [...passPhrases].filter((phrase) => phrase !== spoken);
    return others.map((phrase) => ({ target: shard.source, phrase }));
  };
  return { blocks: await scoreProbes(workspace, condition, shard.source, probes, claimsFor), distortions: [] };
}
