import { isScore, parseLabelWord, SEPARATORS, splitFields, type Separator } from './fields.js';
import { FORMATS, layoutOfHeader, type Layout } from './layouts.js';
import { MAX_LINES_ABOVE, type Line } from './text-lines.js';

export interface Recognised {
  separator: Separator;
  layout: Layout;
  /** The index of the first trial among the lines. */
  first: number;
}

export type Wanted = (layout: Layout) => boolean;

const isValue = (field: string): boolean => isScore(field) || /^(true|false)$/i.test(field) || isTrialField(field);

/** Whole numbers also occur in titles; labels and other numbers hardly do. */
function isTrialField(field: string): boolean {
  return parseLabelWord(field) !== undefined || (isScore(field) && !/^\d+$/.test(field));
}

/** A damaged trial must not be passed over as a title. */
function mayBeTrial({ text }: Line, separator: Separator, layout: Layout): boolean {
  const fields = splitFields(text, separator);
  if (fields.length === layout.width || fields.every(isScore)) return fields.some(isValue);
  return fields.some(isTrialField);
}

function byHeader(lines: readonly Line[], wanted: Wanted): Recognised | undefined {
  for (const [index, { text }] of lines.slice(0, MAX_LINES_ABOVE).entries()) {
    for (const separator of SEPARATORS) {
      const fields = splitFields(text, separator);
      const layout = layoutOfHeader(fields);
      if (!layout || !wanted(layout) || fields.some(isTrialField)) continue;
      // A title such as "Test scores" has the words of a header, but no trial of its shape below it.
      const isTrial = (line: Line): boolean => {
        const row = splitFields(line.text, separator);
        return row.length <= layout.width && (separator !== ' ' || row.length === layout.width) && row.some(isValue);
      };
      const titled = lines.slice(0, index).every((line) => !isTrial(line) || !mayBeTrial(line, separator, layout));
      const below = lines.slice(index + 1);
      if (titled && (below.length === 0 || below.some(isTrial))) return { separator, layout, first: index + 1 };
    }
  }
  return undefined;
}

function byContent(lines: readonly Line[], wanted: Wanted): Recognised | undefined {
  const formats = FORMATS.filter(({ layout }) => wanted(layout));
  for (const [first, { text }] of lines.slice(0, MAX_LINES_ABOVE).entries()) {
    for (const separator of SEPARATORS) {
      const fields = splitFields(text, separator);
      const candidates = formats.filter((format) => format.fits(fields));
      if (candidates.length === 0) continue;
      const rows = lines.slice(first).map((line) => splitFields(line.text, separator));
      const fitting = candidates.map((format) => rows.filter((row) => format.fits(row)).length);
      const { layout } = candidates[fitting.indexOf(Math.max(...fitting))];
      // Starting at a damaged trial makes the reader name it.
      const damaged = lines.slice(0, first).findIndex((line) => mayBeTrial(line, separator, layout));
      return { separator, layout, first: damaged < 0 ? first : damaged };
    }
  }
  return undefined;
}

/** Tells a list's separator and columns from its first lines, passing over a title and a header. */
export function recognise(lines: readonly Line[], wanted: Wanted): Recognised | undefined {
  return byHeader(lines, wanted) ?? byContent(lines, wanted);
}
