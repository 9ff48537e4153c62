import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { invalidArgument, VoxproofError, type ErrorCode } from '../../runtime/error.js';
import { unreadable } from '../../runtime/files.js';

export interface TextSource {
  name: string;
  chunks(): AsyncIterable<string> | Iterable<string>;
  /** False for a pipe. */
  canReread(): Promise<boolean>;
}

export interface Line {
  /** From 1. */
  number: number;
  text: string;
}

/** How far down a title or a header is looked for. */
export const MAX_LINES_ABOVE = 20;
const MAX_LINE_LENGTH = 65_536;
const MAX_LINES = 100_000_000;

export function fileSource(path: string): TextSource {
  if (typeof path !== 'string') throw invalidArgument('a path', 'a score or key file', path);
  return {
    name: path,
    async *chunks() {
      try {
        yield* createReadStream(path, 'utf8');
      } catch (cause) {
        throw unreadable(path, cause);
      }
    },
    canReread: async () => (await stat(path)).isFile(),
  };
}

export function lineError(
  file: string,
  line: number,
  cause: string,
  code: ErrorCode = 'INVALID_SCORES',
): VoxproofError {
  return new VoxproofError(code, `${file}, line ${line}: ${cause}`);
}

// A row that a spreadsheet left empty, or a comment.
const NO_CONTENT = /^(?:[\s,;"]*$|#(?:\s|$))/;

/** The lines that hold something. They come in batches, as an await for each would cost more than parsing it. */
export async function* lineBatches(source: TextSource): AsyncGenerator<Line[], void> {
  let number = 0;
  const checkLength = (text: string): void => {
    if (text.length <= MAX_LINE_LENGTH) return;
    throw lineError(source.name, number + 1, `the limit is ${MAX_LINE_LENGTH} characters a line`, 'LIMIT_EXCEEDED');
  };
  const numbered = (texts: string[]): Line[] => {
    const lines: Line[] = [];
    for (const text of texts) {
      checkLength(text);
      number++;
      if (!NO_CONTENT.test(text)) lines.push({ number, text });
    }
    if (number > MAX_LINES) throw lineError(source.name, number, `the limit is ${MAX_LINES} lines`, 'LIMIT_EXCEEDED');
    return lines;
  };

  let unfinished = '';
  let afterReturn = false;
  for await (const chunk of source.chunks()) {
    if (chunk.includes('\0')) {
      throw new VoxproofError('INVALID_SCORES', `${source.name} is not UTF-8 text. Unpack it, or save it as UTF-8`);
    }
    const text = unfinished + (afterReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk);
    afterReturn = chunk.endsWith('\r');
    const texts = (number === 0 ? text.replace(/^\uFEFF/, '') : text).split(text.includes('\r') ? /\r\n?|\n/ : '\n');
    unfinished = texts.pop() ?? '';
    yield numbered(texts);
    checkLength(unfinished);
  }
  yield numbered([unfinished]);
}

/** Takes batches until there are `count` lines or more, or the source ends. The rest can still be read. */
export async function firstLines(batches: AsyncIterator<Line[], void>, count: number): Promise<Line[]> {
  let lines: Line[] = [];
  while (lines.length < count) {
    const batch = await batches.next();
    if (batch.done) break;
    lines = lines.concat(batch.value);
  }
  return lines;
}
