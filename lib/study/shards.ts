import type { System } from '../speaker/system.js';
import { digestOf } from './digest.js';
import type { Plan } from './plan/plan.js';
import { analyseVoice, analysisShards } from './stages/analysis.js';
import { backgroundShards, trainBackground } from './stages/background.js';
import { conversionShards, scoreConversions } from './stages/conversion-trials.js';
import { enrolmentShards, enrolSpeaker } from './stages/enrolment.js';
import { exportRecordings, exportShards } from './stages/export.js';
import { extractFeatures, featureShards } from './stages/features.js';
import { playbackShards, scorePlayback } from './stages/playback-trials.js';
import { scoreStored, storedShards } from './stages/stored-trials.js';
import type { Artefact, Workspace } from './workspace.js';

const tasks = {
  features: { list: featureShards, run: extractFeatures },
  background: { list: backgroundShards, run: trainBackground },
  analysis: { list: analysisShards, run: analyseVoice },
  export: { list: exportShards, run: exportRecordings },
  enrolment: { list: enrolmentShards, run: enrolSpeaker },
  stored: { list: storedShards, run: scoreStored },
  playback: { list: playbackShards, run: scorePlayback },
  conversion: { list: conversionShards, run: scoreConversions },
};

export type Task = keyof typeof tasks;

/** A piece of work that depends only on earlier stages. It is finished when its output exists. */
export interface Shard<Name extends Task = Task> {
  task: Name;
  input: Parameters<(typeof tasks)[Name]['run']>[1];
  output: Artefact<Awaited<ReturnType<(typeof tasks)[Name]['run']>>>;
}

export interface Stage {
  name: string;
  tasks: Task[];
}

/** Each stage waits for the one before. Within one, the longest tasks come first, so that the last core ends early. */
export const stages: Stage[] = [
  { name: 'features', tasks: ['features'] },
  { name: 'background models', tasks: ['background', 'analysis'] },
  { name: 'enrolment', tasks: ['enrolment', 'export'] },
  { name: 'trials', tasks: ['conversion', 'playback', 'stored'] },
];

export function shardsOf<Name extends Task>({ plan, tools }: Workspace, task: Name): Shard<Name>[] {
  const list: (plan: Plan, systems: System[]) => Shard<Name>['input'][] = tasks[task].list;
  return list(plan, tools.systems).map((input) => ({
    task,
    input,
    output: `${task}/${digestOf(JSON.stringify(input))}`,
  }));
}

/** Safe to run twice, or to kill: it writes the same whole files each time. */
export async function runShard(workspace: Workspace, { task, input, output }: Shard): Promise<void> {
  if (workspace.has(output)) return;
  const run = tasks[task].run as (workspace: Workspace, input: Shard['input']) => Promise<unknown>;
  await workspace.save<unknown>(output, await run(workspace, input));
  workspace.endShard();
}
