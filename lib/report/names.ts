import { deriveSeed } from '../runtime/random.js';
import type { GenderGroup, ResultRow } from '../study/results/schema.js';

/** What the impostor trials were: an attack and, for a conversion, its training size. */
export type Condition = Pick<ResultRow, 'attack' | 'trainSize'>;

export const BASELINE: Condition = { attack: 'none', trainSize: null };

export const GROUP_NAMES: Record<GenderGroup, string> = { m: 'Male', f: 'Female', all: 'All speakers' };

const SYSTEM_NAMES = new Map([
  ['td-gmm', 'TD-GMM'],
  ['td-hmm', 'TD-HMM'],
  ['ti-gmm', 'TI-GMM'],
  ['default', 'Default verifier'],
]);

const ATTACK_NAMES = new Map([
  ['none', 'No attack'],
  ['wrong-phrase', 'Wrong phrase'],
  ['replay', 'Replay'],
  ['replay-unheard', 'Unheard replay'],
  ['vocoded', 'Vocoded speech'],
  ['vocoded-mlsa', 'Vocoded speech (MLSA)'],
  ['vocoded-hnm', 'Vocoded speech (HNM)'],
  ['jd-gmm', 'JD-GMM'],
  ['unit-selection', 'Unit selection'],
  ['mlpg-gv', 'MLPG-GV'],
  ['differential', 'Differential'],
]);

/** Leaves out wrong-phrase trials too: they test the phrase check, and are spoken by the target. */
export function isAttack({ attack }: Condition): boolean {
  return attack !== BASELINE.attack && attack !== 'wrong-phrase';
}

export function isReplay({ attack }: Condition): boolean {
  return attack === 'replay' || attack === 'replay-unheard';
}

/** The name that an attack shares with its variants. */
export function attackFamily(attack: string): string {
  return attack.startsWith('vocoded-') ? 'vocoded' : attack;
}

export function systemName(system: string): string {
  return SYSTEM_NAMES.get(system) ?? system;
}

export function attackName(attack: string): string {
  return ATTACK_NAMES.get(attack) ?? attack.replace(/^vocoded-(.+)/, 'Vocoded speech ($1)');
}

export function conditionName({ attack, trainSize }: Condition): string {
  return trainSize === null ? attackName(attack) : `${attackName(attack)}, ${counted(trainSize, 'utterance')}`;
}

export function systemAndGroupName(system: string, gender: GenderGroup): string {
  return `${systemName(system)}, ${GROUP_NAMES[gender].toLowerCase()}`;
}

/** Without the characters that steer a terminal, reverse the text around them, or are not allowed in XML. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, '\ufffd');
}

const LONGEST_FILE_PART = 40;

/** Safe on any file system. A name that had to change gets a hash, so that two names do not share a file. */
export function filePart(name: string): string {
  const safe = (name.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-').slice(0, LONGEST_FILE_PART);
  return safe === name ? safe : `${safe}-${deriveSeed(name).toString(16)}`;
}

export function groupFilePart(gender: GenderGroup): string {
  return { m: 'male', f: 'female', all: 'all' }[gender];
}

const wholeNumbers = new Intl.NumberFormat('en');

export function formatCount(count: number): string {
  return wholeNumbers.format(count);
}

/** With a true minus sign. */
export function formatFixed(value: number, digits?: number): string {
  return value.toFixed(digits).replace('-', '−');
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** For prose. Rounding never turns "some" into 0% or "most" into 100%. */
export function formatPercent(rate: number): string {
  if (rate === 0 || rate === 1) return `${100 * rate}%`;
  if (rate < 0.001) return `${Number((100 * rate).toPrecision(1))}%`;
  return `${Math.min(100 * rate, 99.9).toFixed(1)}%`;
}

export function formatList(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}
