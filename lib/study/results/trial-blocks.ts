import { memoised } from '../../runtime/collections.js';
import type { System } from '../../speaker/system.js';
import { idOf, modelId, spoofId } from '../ids.js';
import { BASELINE, type Condition, type Plan } from '../plan/plan.js';
import { modelPhrase } from '../plan/protocol.js';
import { shardsOf } from '../shards.js';
import type { TrialBlock, TrialOutput } from '../stages/scoring.js';
import { presentedRole } from '../stages/stored-trials.js';
import type { Workspace } from '../workspace.js';

/** What the trial shards gave for one condition and system, in the plan's order. */
export function trialBlocks(workspace: Workspace, { id, kind }: Condition, system: number): TrialOutput {
  const found: TrialOutput = { blocks: [], distortions: [] };
  // The conversion shards also measure the baseline's MCD.
  for (const task of id === BASELINE ? ([kind, 'conversion'] as const) : [kind]) {
    for (const { output } of shardsOf(workspace, task)) {
      const { blocks, distortions } = workspace.read(output);
      found.blocks.push(...blocks.filter((block) => block.condition === id && block.system === system));
      found.distortions.push(...distortions.filter(({ condition }) => condition === id));
    }
  }
  return found;
}

export function isGenuine({ condition, source, targets }: TrialBlock, trial: number): boolean {
  return condition === BASELINE && targets[trial] === source;
}

export function trialIds(
  { speakers }: Plan,
  system: System,
  condition: Condition,
  block: TrialBlock,
): { model: string; test: string }[] {
  const recordings = speakers[block.source].recordings[presentedRole(condition)];
  const targetId = memoised((target: number) => idOf(speakers[target].name));
  const modelIds = memoised((target: number) =>
    memoised((phrase: string) => modelId(speakers[target].name, modelPhrase(system, phrase))),
  );
  return block.phrases.map((phrase, trial) => {
    const { id } = recordings[block.places[trial]];
    const target = block.targets[trial];
    return {
      model: modelIds(target)(phrase),
      test: condition.kind === 'stored' ? id : spoofId(id, targetId(target), condition.id),
    };
  });
}
