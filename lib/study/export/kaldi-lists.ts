import { join } from 'node:path';
import { writeWhole } from '../../runtime/files.js';
import { idOf, modelId, speakerOfId } from '../ids.js';
import { enrolmentTakes } from '../plan/protocol.js';
import { isGenuine, trialBlocks, trialIds } from '../results/trial-blocks.js';
import type { Workspace } from '../workspace.js';
import { conditionKeyName, EXPORTED, exportedAudioName, exportedRecordings } from './layout.js';

/** Writes the lists that another verifier needs to enrol the study's models and score its trials. */
export async function writeKaldiLists(workspace: Workspace, folder: string): Promise<void> {
  const { plan, tools } = workspace;
  const write = (name: string, lines: string[]): Promise<void> =>
    writeWhole(
      join(folder, name),
      lines
        .map((line) => `${line}\n`)
        .sort()
        .join(''),
    );
  const systemIndex = Math.max(
    0,
    tools.systems.findIndex(({ textIndependent }) => !textIndependent),
  );
  const system = tools.systems[systemIndex];
  const utterances = new Set(plan.speakers.flatMap(exportedRecordings).map(({ id }) => id));

  const keys = plan.conditions.map((condition) =>
    trialBlocks(workspace, condition, systemIndex).blocks.flatMap((block) =>
      trialIds(plan, system, condition, block).map(({ model, test }, trial) => {
        utterances.add(test);
        return `${model} ${test} ${isGenuine(block, trial) ? 'target' : 'nontarget'}`;
      }),
    ),
  );
  for (const [index, { id }] of plan.conditions.entries()) await write(conditionKeyName(id), keys[index]);
  await write(EXPORTED.trials, keys.flat());

  const enrolments = plan.speakers.flatMap((speaker) =>
    [...enrolmentTakes(plan, speaker, system)].map(([phrase, takes]) =>
      [modelId(speaker.name, phrase), ...takes.map((take) => speaker.recordings.enrol[take].id)].join(' '),
    ),
  );
  await write(EXPORTED.enrolments, enrolments);
  await write(
    EXPORTED.background,
    plan.speakers.flatMap(({ recordings }) => recordings.background.map(({ id }) => id)),
  );
  await write(
    EXPORTED.paths,
    [...utterances].map((id) => `${id} ${exportedAudioName(id)}`),
  );
  await write(
    EXPORTED.speakers,
    [...utterances].map((id) => `${id} ${idOf(speakerOfId(id))}`),
  );
  await write(
    EXPORTED.genders,
    plan.speakers.filter(({ group }) => group !== 'all').map(({ name, group }) => `${idOf(name)} ${group}`),
  );
}
