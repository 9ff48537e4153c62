import type { GenderGroup, StudyResults } from '../../study/results/schema.js';
import { BASELINE, conditionName, GROUP_NAMES, systemName } from '../names.js';
import { ofGender, paperOf, publishedRow, type ByGender } from '../papers.js';
import type { StudyView } from '../study-view.js';
import { columnsByGender, credited } from './beside-paper.js';
import { tabulate, type Table } from './table.js';

interface Count {
  label: string;
  ours: (gender: GenderGroup) => number | undefined;
  published?: ByGender;
}

function speakers({ corpus }: StudyResults, gender: GenderGroup): StudyResults['corpus']['groups'][number] | undefined {
  return corpus.groups.find((group) => group.gender === gender);
}

/** Table 1 of both papers. Every system is given the same trials. */
export function trialsTable(view: StudyView): Table {
  const { results, conditions } = view;
  const counts = paperOf(results)?.counts;
  const [system] = view.systems;
  const items: Count[] = [
    {
      label: 'Background speakers',
      ours: (gender) => speakers(results, gender)?.backgroundSpeakers,
      published: counts?.backgroundSpeakers,
    },
    {
      label: 'Target speakers',
      ours: (gender) => speakers(results, gender)?.targetSpeakers,
      published: counts?.targetSpeakers,
    },
    { label: 'Genuine trials', ours: (gender) => view.baseline(system, gender)?.genuine, published: counts?.genuine },
    ...conditions.map((condition): Count => ({
      label: condition.attack === BASELINE.attack ? 'Impostor trials' : `Trials: ${conditionName(condition)}`,
      ours: (gender) => view.row({ system, ...condition }, gender)?.impostor,
      published: publishedRow(results, condition) && counts?.impostor,
    })),
  ];
  const table = tabulate(
    { name: 'trials', title: 'Speakers and trials' },
    [['', items]],
    [
      { heading: 'Count', cell: (item) => item.label },
      ...columnsByGender<Count>(view, {
        digits: 0,
        ours: (item, gender) => item.ours(gender),
        published: ({ published }, gender) => published && (ofGender(published, gender) ?? published[0] + published[1]),
      }),
    ],
  );
  const repeatsReplay = conditions.some((it) => it.attack === 'replay' && publishedRow(results, it));
  const note = 'The paper repeats each replayed recording for every impostor; here each counts once.';
  return credited(table, results, 'trials', repeatsReplay ? [note] : []);
}

/** Table 2 of wu2013. */
export function modelsTable({ results, systems, overall }: StudyView): Table {
  const [ours, paper] = [speakers(results, overall), paperOf(results)];
  const ourModels = new Map(Object.entries(ours?.models ?? {}));
  const published = new Map(Object.entries(paper?.modelsPerSpeaker ?? {}));
  const scaled = (count: number | undefined, factor: number): number | undefined => count && count * factor;
  const [males, females] = paper?.counts.targetSpeakers ?? [0, 0];
  const [each, all] = ['Each speaker', GROUP_NAMES.all];
  const table = tabulate(
    { name: 'models', title: 'Target models' },
    [['', systems]],
    [
      { heading: 'System', cell: systemName },
      {
        group: each,
        heading: 'This study',
        digits: 1,
        cell: (it) => scaled(ourModels.get(it), 1 / (ours?.targetSpeakers ?? 1)),
      },
      { group: each, heading: 'Paper', digits: 0, published: true, cell: (it) => published.get(it) },
      { group: all, heading: 'This study', digits: 0, cell: (it) => ourModels.get(it) },
      {
        group: all,
        heading: 'Paper',
        digits: 0,
        published: true,
        cell: (it) => scaled(published.get(it), males + females),
      },
    ],
  );
  return credited(table, results, 'models');
}
