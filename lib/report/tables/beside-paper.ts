import type { GenderGroup, ResultRow, StudyResults } from '../../study/results/schema.js';
import { conditionName, counted, GROUP_NAMES, type Condition } from '../names.js';
import { paperOf, publishedRow, type Paper } from '../papers.js';
import type { StudyView } from '../study-view.js';
import type { Cell, ColumnOf, Table } from './table.js';

interface Comparison<Item> {
  digits: number;
  ours: (item: Item, gender: GenderGroup) => Cell;
  published: (item: Item, gender: GenderGroup) => Cell;
}

/** For each gender, this study's figure and the paper's. */
export function columnsByGender<Item>(
  view: StudyView,
  { digits, ours, published }: Comparison<Item>,
): ColumnOf<Item>[] {
  return view.groups.flatMap((gender): ColumnOf<Item>[] => {
    const group = GROUP_NAMES[gender];
    return [
      { group, heading: 'This study', digits, cell: (item) => ours(item, gender) },
      { group, heading: 'Paper', digits, published: true, cell: (item) => published(item, gender) },
    ];
  });
}

/** `columnsByGender` after the attack's name, which gains the paper's name wherever a published figure is in the row. */
export function attackColumns(view: StudyView, comparison: Comparison<ResultRow>): ColumnOf<ResultRow>[] {
  const cell = (row: ResultRow): string => {
    const compared = view.groups.some((gender) => comparison.published(row, gender) !== undefined);
    const label = compared && publishedRow(view.results, row)?.label;
    return label ? `${conditionName(row)} (cf. ${label})` : conditionName(row);
  };
  return [{ heading: 'Attack', cell }, ...columnsByGender(view, comparison)];
}

/** How this study's attacks differ from those behind the paper's figures. */
export function departures(results: StudyResults, conditions: Condition[]): string[] {
  const { corpus, settings } = results;
  const matched = conditions.flatMap((condition) => publishedRow(results, condition) ?? []);
  const converts = matched.some(({ share }) => share !== undefined);
  return [
    matched.some(({ label }) => label !== undefined) &&
      'VC-2 to VC-20 trained on 10, 25, 50 and 100% of the paper’s 20 sentences. They stand beside the same shares ' +
        `of this corpus’s ${counted(corpus.conversionUtterances, 'utterance')}, which need not be as much speech.`,
    matched.some(({ attack }) => attack === 'jd-gmm') &&
      settings.shrinkCovariances &&
      'Unlike the paper’s, JD-GMM’s covariances here are shrunk toward the pooled one: plain maximum likelihood ' +
        'overfits little data, and understates the attack.',
    converts && settings.vocoder !== paperOf(results)?.vocoder && 'The vocoder is not of the kind that the paper used.',
    matched.some(({ attack }) => attack === 'replay') &&
      !corpus.listedAttacks.includes('replay') &&
      'The paper replayed through a real laptop.',
  ].filter((note) => note !== false);
}

/** Finishes a table of paired columns. It may be copied out alone, so it says where its published figures come from. */
export function credited(
  table: Table,
  results: StudyResults,
  subject: keyof Paper['places'],
  more: string[] = [],
): Table {
  const paired = new Set(table.columns.filter((column) => column.published).map((column) => column.group));
  const columns = table.columns.map((column) =>
    column.group === undefined || paired.has(column.group) ? column : { heading: column.group, digits: column.digits },
  );
  const paper = paperOf(results);
  if (!paper || paired.size === 0) return { ...table, columns };
  const credit = `“Paper” is from another corpus: the authors’ RSR2015 trials, in ${paper.places[subject]} of ${paper.citation}.`;
  return { ...table, columns, notes: [...(table.notes ?? []), credit, ...more] };
}
