import Papa from 'papaparse';
import { VoxproofError } from '../runtime/error.js';

/** `generator` marks a corpus that this package made. */
export const COLUMNS = ['path', 'speaker', 'gender', 'phrase', 'session', 'role', 'attack', 'generator'] as const;

export type Column = (typeof COLUMNS)[number];

/** A row's text by column, without its blank cells. */
export type Cells = Partial<Record<Column, string>>;

export interface Table {
  columns: Column[];
  records: { line: number; cells: Cells; fault?: string }[];
}

const SEPARATORS = [',', ';', '\t', '|'];
const MAX_TITLE_LINES = 100;
const MAX_LINES = 1_000_000;

/** A path, a speaker and a phrase. A row with fewer that starts with # is a comment. */
const LEAST_FIELDS = 3;

const SYNONYMS = new Map<string, Column>([
  ...COLUMNS.map((column) => [column, column] as const),
  ['file', 'path'],
  ['filepath', 'path'],
  ['passphrase', 'phrase'],
  ['sex', 'gender'],
]);

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
const NEEDS_APOSTROPHE = /^'*[=+\-@]/;
const ADDED_APOSTROPHE = /^'(?='*[=+\-@])/;

/** Case, accents, spacing and a closing "id" do not count: "Speaker ID" is `speaker`. */
function columnOf(heading: string): Column | undefined {
  const letters = heading.normalize('NFKD').replace(/\P{L}/gu, '').toLowerCase();
  return SYNONYMS.get(letters.replace(/id$/, ''));
}

interface Header {
  line: number;
  delimiter: string;
  /** By position; undefined for a column of the user's own. */
  columns: (Column | undefined)[];
}

/** The header is the top line that names the most columns, so it also shows the separator. */
function findHeader(lines: readonly string[]): Header | undefined {
  let best: Header | undefined;
  let mostNamed = 1;
  lines.forEach((text, index) => {
    for (const delimiter of SEPARATORS.filter((separator) => text.includes(separator))) {
      const columns = Papa.parse<string[]>(text, { delimiter }).data[0].map(columnOf);
      const named = new Set(columns.filter(Boolean)).size;
      if (named > mostNamed) [best, mostNamed] = [{ line: index + 1, delimiter, columns }, named];
    }
  });
  return best;
}

function lineBreaksIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Blank rows, comments, and the header again where two manifests were joined. */
function holdsNoRecording(fields: readonly string[], { columns }: Header): boolean {
  const filled = fields.filter(Boolean);
  if (filled.length === 0 || (filled.length < LEAST_FIELDS && fields[0].startsWith('#'))) return true;
  return columns.every((column, index) => !column || columnOf(fields[index] ?? '') === column);
}

function faultOf(fields: readonly string[], errors: readonly Papa.ParseError[], header: Header): string | undefined {
  if (errors.length > 0) return 'a quotation mark is not closed where a field ends';
  if (!fields.slice(header.columns.length).some(Boolean)) return undefined;
  return 'it has more fields than the header. Quote any that holds the separator';
}

function cellsOf(fields: readonly string[], { columns }: Header): Cells {
  const cells: Cells = {};
  columns.forEach((column, index) => {
    if (column && fields[index]) cells[column] = fields[index].replace(ADDED_APOSTROPHE, '');
  });
  return cells;
}

/** After a space, as in `a, "b, c"`, the parser would not see a quote as opening a field. */
function withoutSpacesBeforeQuotes(text: string, delimiter: string): string {
  return text.replace(new RegExp(`(?:([${delimiter}]) +)?("[^"]*")`, 'g'), '$1$2');
}

export function parseTable(content: string, source: string): Table {
  const refusal = (line: number, cause: string): VoxproofError =>
    new VoxproofError('INVALID_MANIFEST', `${source}, line ${line}: ${cause}`);

  const text = content.replace(/\r\r?\n|\r/g, '\n');
  if (lineBreaksIn(text) > MAX_LINES) {
    throw new VoxproofError('LIMIT_EXCEEDED', `${source} has more than a manifest's limit of ${MAX_LINES} lines`);
  }
  const undecoded = text.search(/[\0\ufffd]/);
  if (undecoded >= 0) {
    throw refusal(lineBreaksIn(text.slice(0, undecoded)) + 1, 'this is not UTF-8 text. Save the file as "CSV UTF-8"');
  }
  const top = text.split('\n', MAX_TITLE_LINES);
  const header = findHeader(top);
  if (!header) throw refusal(1, 'expected a header such as path,speaker,gender,phrase,session,role');
  const columns = header.columns.filter((column) => column !== undefined);
  const repeated = columns.find((column, index) => columns.indexOf(column) !== index);
  if (repeated) throw refusal(header.line, `two columns give the ${repeated}`);

  const records: Table['records'] = [];
  let nextLine = header.line + 1;
  const bodyStart = top.slice(0, header.line).reduce((length, line) => length + line.length + 1, 0);
  Papa.parse<string[]>(withoutSpacesBeforeQuotes(text.slice(bodyStart), header.delimiter), {
    delimiter: header.delimiter,
    newline: '\n',
    step: ({ data, errors }) => {
      const line = nextLine;
      nextLine += data.reduce((count, field) => count + lineBreaksIn(field), 1);
      const fields = data.map((field) => field.trim());
      const fault = faultOf(fields, errors, header);
      if (fault) records.push({ line, cells: {}, fault });
      else if (!holdsNoRecording(fields, header)) records.push({ line, cells: cellsOf(fields, header) });
    },
  });
  return { columns, records };
}

/** CSV with the columns that any row fills, safe to open in a spreadsheet. */
export function formatTable(rows: readonly Cells[]): string {
  const fields = COLUMNS.filter((column) => rows.some((row) => row[column] !== undefined));
  const data = rows.map((row) => fields.map((column) => row[column] ?? ''));
  // Spreadsheets in many countries split at semicolons, which would otherwise start a new cell.
  const quotes = (field: string): boolean => /[;\t]/.test(field);
  return `${Papa.unparse({ fields, data }, { newline: '\n', escapeFormulae: NEEDS_APOSTROPHE, quotes })}\n`;
}
