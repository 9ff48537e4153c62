import { createRequire } from 'node:module';
import { lazy } from '../../runtime/collections.js';

/** In the order tried. A space stands for any run of white space. The comma is last, as it may be a decimal mark. */
export const SEPARATORS = ['\t', ';', ' ', ',', '|'] as const;
export type Separator = (typeof SEPARATORS)[number];

const csv = lazy(() => createRequire(import.meta.url)('papaparse') as typeof import('papaparse'));

function splitPlain(text: string, separator: Separator): string[] {
  const fields: string[] = [];
  for (let start = 0; start <= text.length;) {
    const found = text.indexOf(separator, start);
    const end = found < 0 ? text.length : found;
    if (end > start || separator !== ' ') fields.push(text.slice(start, end).trim());
    start = end + 1;
  }
  return fields;
}

function splitQuoted(text: string, separator: Separator): string[] {
  const [fields] = csv().parse<string[]>(text, { delimiter: separator, newline: '\n' }).data;
  return fields.map((field) => field.trim()).filter((field) => field !== '' || separator !== ' ');
}

/** Trimmed and unquoted, without the empty fields at the end. */
export function splitFields(line: string, separator: Separator): string[] {
  const respace = separator === ' ' && (line.includes('\t') || line.includes('\u00A0'));
  const text = respace ? line.replace(/\s/g, ' ') : line;
  const fields = text.includes('"') ? splitQuoted(text, separator) : splitPlain(text, separator);
  while (fields.length > 0 && fields[fields.length - 1] === '') fields.pop();
  return fields;
}

const LOWER_CASE = 0x20;
const [B, O, X] = [...'box'].map((letter) => letter.charCodeAt(0));

/** A finite score, -Infinity for "nan" (a failure to acquire), or NaN if the text is neither. */
export function parseScore(text: string): number {
  // Number() would also take an empty field, 0b1, 0o7 and 0xF.
  const second = text.length > 1 ? text.charCodeAt(1) | LOWER_CASE : 0;
  if (text === '' || second === B || second === O || second === X) return NaN;
  const plain = Number(text);
  if (Number.isFinite(plain)) return plain;
  if (/^[+-]?nan$/i.test(text)) return -Infinity;
  const typed = Number(text.replace(',', '.').replace('−', '-'));
  return Number.isFinite(typed) ? typed : NaN;
}

export function isScore(text: string): boolean {
  return !Number.isNaN(parseScore(text));
}

export type Label = 'target' | 'nontarget' | 'bonafide' | 'spoof';

const LABEL_WORDS = new Map<string, Label>([
  ['target', 'target'],
  ['tgt', 'target'],
  ['genuine', 'target'],
  ['nontarget', 'nontarget'],
  ['imp', 'nontarget'],
  ['impostor', 'nontarget'],
  ['imposter', 'nontarget'],
  ['bonafide', 'bonafide'],
  ['spoof', 'spoof'],
]);

const LABEL_FLAGS = new Map<string, Label>([
  ['1', 'target'],
  ['true', 'target'],
  ['0', 'nontarget'],
  ['-1', 'nontarget'],
  ['false', 'nontarget'],
]);

/** So that "Bona fide", "non-target" and "CM_score" compare equal to their plain spellings. */
export function plainWord(text: string): string {
  return text.toLowerCase().replace(/[\s_#-]/g, '');
}

export function parseLabelWord(text: string): Label | undefined {
  return LABEL_WORDS.get(text) ?? LABEL_WORDS.get(plainWord(text));
}

export function parseLabelFlag(text: string): Label | undefined {
  return LABEL_FLAGS.get(text) ?? LABEL_FLAGS.get(text.toLowerCase()) ?? LABEL_FLAGS.get(String(parseScore(text)));
}

export function parseLabel(text: string): Label | undefined {
  return LABEL_WORDS.get(text) ?? parseLabelFlag(text) ?? parseLabelWord(text);
}
