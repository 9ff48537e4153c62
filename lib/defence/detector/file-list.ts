import { dirname, resolve } from 'node:path';
import { parseLabelWord, plainWord, SEPARATORS, splitFields } from '../../metrics/lists/fields.js';
import { fileSource, lineBatches } from '../../metrics/lists/text-lines.js';

export interface ListedFile {
  /** As the list gives it. */
  name: string;
  path: string;
  attack?: string;
  label?: 'bonafide' | 'spoof';
  line: number;
}

type Entry = Pick<ListedFile, 'name' | 'attack' | 'label'>;

/** Separators at the end of a line, perhaps around a label. */
const ENDING = /(?<![\s,;|])[\s,;|]+(?:"?(bona[ _-]?fide|genuine|spoof)"?[\s,;|]*)?$/i;

function labelOf(field: string): Entry['label'] {
  const label = parseLabelWord(field);
  if (label === 'spoof') return label;
  return label === 'bonafide' || label === 'target' ? 'bonafide' : undefined;
}

/** A path, which may hold spaces and commas, and perhaps a label after it. */
function pathEntry(text: string): Entry {
  const ending = ENDING.exec(text);
  const name = splitFields(text.slice(0, ending?.index).trim(), '\t').join('\t');
  return { name, label: labelOf(ending?.[1] ?? '') };
}

/** A trial's name alone, or a line of an ASVspoof 2019 protocol: speaker, trial, environment, attack, label. */
function protocolEntry(text: string): Entry {
  const fields = splitFields(text, ' ');
  const name = fields[Math.min(1, fields.length - 1)];
  // Later editions' keys also say which trials count, so `voxproof metrics --key` should read those.
  return fields.length === 5 ? { name, attack: fields[3], label: labelOf(fields[4]) } : { name };
}

/** If `header` names a column of paths: the reader of the rows under it. */
function tableEntries(header: string): ((text: string) => Entry) | undefined {
  for (const separator of SEPARATORS) {
    const names = splitFields(header, separator).map(plainWord);
    const [path, label] = [/^(path|file|filename)$/, /^(label|cmlabel|key)$/].map((spelling) =>
      names.findIndex((name) => spelling.test(name)),
    );
    // In "file 1.wav", the word is part of a path.
    if (path < 0 || header.includes('.')) continue;
    return (text) => {
      const fields = splitFields(text, separator);
      return { name: fields[path] ?? '', label: labelOf(fields[label] ?? '') };
    };
  }
  return undefined;
}

/** Paths relative to the list; or, given the folder of their FLAC files, ASVspoof's trials. */
export async function* readFileList(list: string, trialFolder?: string): AsyncGenerator<ListedFile[], void> {
  let entryOf: ((text: string) => Entry) | undefined;
  for await (const lines of lineBatches(fileSource(list))) {
    const files: ListedFile[] = [];
    for (const { text, number } of lines) {
      if (!entryOf && (entryOf = tableEntries(text))) continue;
      const entry = (entryOf ??= trialFolder === undefined ? pathEntry : protocolEntry)(text);
      const path =
        trialFolder === undefined ? resolve(dirname(list), entry.name) : resolve(trialFolder, `${entry.name}.flac`);
      files.push({ ...entry, path, line: number });
    }
    yield files;
  }
}

/** A line of an ASVspoof score file: in 2019's form if the file has a label, and otherwise in 2021's. */
export function scoreLine({ name, attack = '-', label }: ListedFile, score: number): string {
  const field = /[\s",;]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;
  return [field, ...(label ? [attack, label] : []), Number.isFinite(score) ? score.toFixed(4) : 'nan'].join(' ');
}
