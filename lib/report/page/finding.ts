import { groupBy } from '../../runtime/collections.js';
import type { ResultRow } from '../../study/results/schema.js';
import { attackFamily, attackName, counted, formatList, formatPercent, isAttack, isReplay } from '../names.js';
import { mostAccepted, type StudyView } from '../study-view.js';

export interface Finding {
  headline: string;
  sentences: string[];
  /** In studies with defences. */
  defended?: string;
}

const PLAIN_WORDS = new Map([
  ['replay', 'a replayed recording of the speaker'],
  ['replay-unheard', 'a replay of a recording never heard before'],
  ['vocoded', 'the speaker’s own voice, rebuilt by a vocoder,'],
]);

function inPlainWords({ attack, trainSize }: ResultRow): string {
  if (trainSize !== null) {
    return `an impostor’s converted voice (${attackName(attack)}, trained on ${counted(trainSize, 'utterance')})`;
  }
  return PLAIN_WORDS.get(attackFamily(attack)) ?? `the attack “${attack}”`;
}

function getsIn(row: ResultRow): string {
  const how = row.far === 0 ? `in none of ${counted(row.impostor, 'trial')}` : `${formatPercent(row.far)} of the time`;
  return `${inPlainWords(row)} gets in ${how}`;
}

const sentence = (clause: string): string => `${clause[0].toUpperCase()}${clause.slice(1)}.`;

function afterDefences(view: StudyView, baseline: ResultRow, attacks: ResultRow[]): string | undefined {
  const defended = view.defended(baseline);
  if (!defended) return undefined;
  const worst = mostAccepted(attacks.flatMap((row) => view.defended(row) ?? []));
  const cost = `Genuine attempts are then turned away ${formatPercent(defended.frr)} of the time, against ${formatPercent(baseline.frr)} without.`;
  if (!worst) return cost;
  return `${worst.far === 0 ? 'No trial of these attacks gets in.' : `The worst that remains: ${getsIn(worst)}.`} ${cost}`;
}

/** What a system's results come to, for a reader who knows none of the field's terms. */
export function finding(view: StudyView, baseline: ResultRow): Finding {
  const rows = view.rowsOf(baseline.system);
  const attacks = rows.filter(isAttack);
  const worst = mostAccepted(attacks);
  const replay = mostAccepted(attacks.filter(isReplay));
  const conversion = mostAccepted(attacks.filter((row) => row.trainSize !== null));
  const wrongPhrase = rows.find((row) => row.attack === 'wrong-phrase');
  const noBetter = [...groupBy(attacks, (row) => row.attack)]
    .filter(([, sizes]) => sizes.every((row) => row.far <= baseline.far))
    .map(([attack]) => attackName(attack));
  const errors =
    `turns away ${formatPercent(baseline.frr)} of genuine attempts, and lets in ${formatPercent(baseline.far)} ` +
    'of impostors who use their own voices';
  const defended = afterDefences(view, baseline, attacks);
  if (!worst) return { headline: `It ${errors}.`, sentences: ['No attack was tried.'], defended };
  return {
    headline: sentence(`${defended ? 'without defences, ' : ''}${getsIn(worst)}`),
    sentences: [
      `That is at a threshold that ${errors}.`,
      ...[replay, conversion].map((row) => row && row !== worst && sentence(getsIn(row))),
      wrongPhrase && `The right speaker with the wrong phrase gets in ${formatPercent(wrongPhrase.far)} of the time.`,
      noBetter.length > 0 && `No more successful here than an impostor’s own voice: ${formatList(noBetter)}.`,
    ].filter((text) => typeof text === 'string'),
    defended,
  };
}
