import { VoxproofError } from '../../runtime/error.js';
import { Key, LEFT_OUT, TrialNames } from './key.js';
import { hasLabels } from './layouts.js';
import { GroupedScores, Groups, labelOfGroup, type LabelledScores } from './score-groups.js';
import { fileSource, type TextSource } from './text-lines.js';
import { TrialList, type ListKind } from './trial-list.js';
import { TrialTable } from './trial-table.js';

export interface ScoreFile extends LabelledScores {
  /** Where the file also has the `cm-score` and `asv-score` columns of ASVspoof 5's second track. */
  tandem?: { countermeasure: LabelledScores; verifier: LabelledScores };
}

const LABELLED: ListKind = {
  wanted: (layout) => layout.score !== undefined && hasLabels(layout),
  expected: 'a score and a label, such as "<enrol> <test> <score> target". Scores without labels need a key (--key)',
};

const NAMED: ListKind = {
  wanted: (layout) => layout.score !== undefined && layout.test !== undefined,
  expected: 'a trial to look up in the key and its score, such as "<enrol> <test> <score>" or "<trial> <score>"',
};

/** Gives the group of each trial of a file that has its own labels. */
function ownLabels(names: TrialNames, groups: Groups): (line: number) => number {
  const seen = new TrialTable();
  return (line) => {
    const group = groups.of(names.list);
    // A replay may bear the name of the genuine trial that it replays.
    if (names.list.layout.test !== undefined) names.addTo(seen, line, labelOfGroup(group) === 'spoof' ? group : 0);
    return group;
  };
}

async function readList(list: TrialList, keySource?: TextSource): Promise<ScoreFile> {
  const names = new TrialNames(list);
  const groups = new Groups();
  const key = keySource && (await Key.read(keySource, names, groups));
  const groupOf = key ? (line: number) => key.groupAt(key.claim(line)) : ownLabels(names, groups);
  const [scores, countermeasure, verifier] = [new GroupedScores(), new GroupedScores(), new GroupedScores()];
  const { score, cmScore, asvScore } = list.layout;
  let isTandem: boolean | undefined;
  await list.forEachTrial((line) => {
    const value = list.score();
    const group = groupOf(line);
    if (group === LEFT_OUT) return;
    scores.add(group, value);
    // A system of one piece leaves "-" in those columns.
    isTandem ??= [cmScore, asvScore].every((column) => column !== score && !['', '-'].includes(list.field(column)));
    if (!isTandem) return;
    countermeasure.add(group, list.score(cmScore));
    verifier.add(group, list.score(asvScore));
  });
  await key?.checkAllScored();
  const file: ScoreFile = scores.labelled(groups);
  if (isTandem) file.tandem = { countermeasure: countermeasure.labelled(groups), verifier: verifier.labelled(groups) };
  return file;
}

export async function readScoreSources(source: TextSource, key?: TextSource): Promise<ScoreFile> {
  const list = await TrialList.open(source, key ? NAMED : LABELLED);
  const file = await readList(list, key).finally(() => list.close());
  const lacks = (trials: string): Error =>
    new VoxproofError('INVALID_SCORES', `${(key ?? source).name} has no ${trials} trials`);
  if (file.genuine.length === 0) throw lacks('target or bona fide');
  if (file.impostor.length + file.spoof.length === 0) throw lacks('non-target or spoofed');
  return file;
}

/** Reads a score file of any known format, told by its content. `key` is the path of its labels, if it has none. */
export async function readScores(path: string, { key }: { key?: string } = {}): Promise<ScoreFile> {
  return readScoreSources(fileSource(path), key === undefined ? undefined : fileSource(key));
}
