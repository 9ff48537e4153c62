import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseLabelWord, plainWord, SEPARATORS, splitFields } from '../../metrics/lists/fields.js';
import {
  fileSource,
  firstLines,
  lineBatches,
  lineError,
  MAX_LINES_ABOVE,
  type Line,
} from '../../metrics/lists/text-lines.js';
import { quoted } from '../../runtime/error.js';

export interface ListedFile {
  /** As the list gives it. */
  name: string;
  path: string;
  attack?: string;
  label?: 'bonafide' | 'spoof';
  line: number;
}

/** A line's fields, as written. */
interface Entry {
  name: string;
  attack?: string;
  label?: string;
}

type EntryReader = (text: string) => Entry;

/** Separators at the end of a line, perhaps around a label. */
const ENDING = /(?<![\s,;|])[\s,;|]+(?:"?(bona[ _-]?fide|genuine|spoof)"?[\s,;|]*)?$/i;
/** A file's extension, or a name such as LA_E_1. Titles hardly hold either. */
const FILE_NAME = /\.[a-z][a-z\d]{1,3}\b|[a-z]_\d/i;
const HEADINGS = [/^(path|file|filename|filepath)$/, /^(label|cmlabel|key)$/];

function labelOf(field = ''): ListedFile['label'] {
  const label = parseLabelWord(field);
  if (label === 'spoof') return label;
  return label === 'bonafide' || label === 'target' ? 'bonafide' : undefined;
}

/** A path, which may hold spaces and commas, and perhaps a label after it. */
function pathEntry(text: string): Entry {
  const ending = ENDING.exec(text);
  const name = splitFields(text.slice(0, ending?.index).trim(), '\t').join('\t');
  return { name, label: ending?.[1] };
}

/** A trial's name alone, or a line of an ASVspoof 2019 protocol: speaker, trial, environment, attack, label. */
function protocolEntry(text: string): Entry {
  const fields = splitFields(text, ' ');
  const name = fields[Math.min(1, fields.length - 1)];
  // Later editions' keys also say which trials count, so `voxproof metrics --key` should read those.
  return fields.length === 5 ? { name, attack: fields[3], label: fields[4] } : { name };
}

/** A line that names a column of paths, and of labels too if any does, with the reader of the rows under it. */
function findHeader(lines: readonly Line[]): (Line & { entryOf: EntryReader }) | undefined {
  // A space is tried last, as it may only pad another separator.
  const separators = [...SEPARATORS.filter((separator) => separator !== ' '), ' ' as const];
  const headers = lines
    .filter(({ text }) => !FILE_NAME.test(text))
    .flatMap((line) =>
      separators.flatMap((separator) => {
        const names = splitFields(line.text, separator).map(plainWord);
        const [path, label] = HEADINGS.map((spelling) => names.findIndex((name) => spelling.test(name)));
        // In a title such as "File list", the word heads no column.
        return path < 0 || (separator === ' ' && label < 0) ? [] : { line, separator, path, label };
      }),
    );
  const header = headers.find(({ label }) => label >= 0) ?? headers.at(0);
  if (!header) return undefined;
  const entryOf: EntryReader = (text) => {
    const fields = splitFields(text, header.separator);
    return { name: fields[header.path] ?? '', label: fields[header.label] };
  };
  return { ...header.line, entryOf };
}

/** Paths relative to the list; or, given the folder of their FLAC files, ASVspoof's trials. */
export async function* readFileList(list: string, trialFolder?: string): AsyncGenerator<ListedFile[], void> {
  const batches = lineBatches(fileSource(list));
  const head = await firstLines(batches, MAX_LINES_ABOVE);
  const header = findHeader(head.slice(0, MAX_LINES_ABOVE));
  const entryOf = header?.entryOf ?? (trialFolder === undefined ? pathEntry : protocolEntry);
  const pathOf = (name: string): string =>
    trialFolder === undefined ? resolve(dirname(list), name) : resolve(trialFolder, `${name}.flac`);
  // A missing file must not be passed over as a title.
  const isRecording = ({ text, number }: Line): boolean => {
    const { name, label } = entryOf(text);
    if (name === '' || number === header?.number) return false;
    const isNamed = number > (header?.number ?? 0) && FILE_NAME.test(name);
    return isNamed || labelOf(label) !== undefined || existsSync(pathOf(name));
  };
  const first = head.slice(0, MAX_LINES_ABOVE).findIndex(isRecording);
  // Where two lists were joined, the header comes again.
  const rows = (lines: Line[]): Line[] => lines.filter(({ text }) => text !== header?.text);
  const fileOf = ({ text, number }: Line): ListedFile => {
    const entry = entryOf(text);
    const label = labelOf(entry.label);
    if (entry.label && !label) {
      throw lineError(list, number, `expected bonafide or spoof but found ${quoted(entry.label)}`, 'INVALID_ARGUMENT');
    }
    return { ...entry, label, path: pathOf(entry.name), line: number };
  };
  try {
    yield rows(head.slice(Math.max(first, 0))).map(fileOf);
    for await (const lines of batches) yield rows(lines).map(fileOf);
  } finally {
    await batches.return();
  }
}

/** A line of an ASVspoof score file: in 2019's form if the file has a label, and otherwise in 2021's. */
export function scoreLine({ name, attack = '-', label }: ListedFile, score: number): string {
  const field = /[\s",;]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;
  return [field, ...(label ? [attack, label] : []), Number.isFinite(score) ? score.toFixed(4) : 'nan'].join(' ');
}
