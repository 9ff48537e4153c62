import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readManifest } from '../../lib/corpus/index.js';
import { formatTable } from '../../lib/corpus/manifest-csv.js';
import { parseManifest } from '../../lib/corpus/read-manifest.js';
import { fuzzRuns, mutant } from '../audio/fuzzing.js';
import { noTestData, testData } from '../support/data.js';
import { scratchFolders } from '../support/scratch.js';

const scratch = scratchFolders();

const HEADER = 'path,speaker,gender,phrase,session,role';
const CLEAN = `${HEADER}
a b/1.wav,007,m,"open, sesame",01,enrol
a b/2.wav,007,m,"open, sesame",02,test
صوت/3.wav,Zoë,f,افتح,01,background
`;

const parse = (text: string) => parseManifest(text, '/corpus/list.csv', 'wu2016');
const meaning = (text: string) => parse(text).rows.map((row) => ({ ...row, line: 0 }));
const withSeparator = (separator: string) => CLEAN.replace(/,(?! )/g, separator);

test('rows keep their text and their lines, and paths start at the manifest', () => {
  const first = { speaker: '007', gender: 'm', phrase: 'open, sesame' };
  expect(parse(CLEAN)).toEqual({
    source: '/corpus/list.csv',
    synthetic: false,
    rows: [
      { ...first, path: '/corpus/a b/1.wav', session: '01', role: 'enrol', line: 2 },
      { ...first, path: '/corpus/a b/2.wav', session: '02', role: 'test', line: 3 },
      {
        path: '/corpus/صوت/3.wav',
        speaker: 'Zoë',
        gender: 'f',
        phrase: 'افتح',
        session: '01',
        role: 'background',
        line: 4,
      },
    ],
  });
});

test.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['mixed line ends', CLEAN.replace('\n', '\r').replace('\n', '\r\n')],
  ['semicolons', withSeparator(';').replaceAll('"', '')],
  ['tabs', withSeparator('\t')],
  ["Excel's separator line", `sep=;\n${withSeparator(';')}`],
  ['spaces around separators', withSeparator(' , ')],
  ['a title', `Recordings by speaker, "phrase,,,,\n\n${CLEAN}`],
  ['empty rows and comments', CLEAN.replaceAll('\n', '\n,,,,,\n\n# checked, twice\n')],
  ['header spelling', CLEAN.replace(HEADER, ' File Path,Speaker_ID,SEX,Pass-phrase,Session ,Rôle')],
  ['the header again', CLEAN.replace('test\n', `test\n${HEADER}\n`)],
  ['other columns', CLEAN.replace(/^(?=.)/gm, 'note,').replaceAll('\n', ',,\n')],
  ['spellings of values', CLEAN.replace(',m,', ',Male,').replace(',f,', ',F,').replace('enrol', 'Enroll')],
  ['backslashes', CLEAN.replaceAll('/', '\\')],
  ['no-break spaces', CLEAN.replace(', sesame', ',\u00a0sesame')],
  ['decomposed accents', CLEAN.normalize('NFD')],
])('reads the same with %s', (_, text) => expect(meaning(text)).toEqual(meaning(CLEAN)));

test('every fault is named at once, by its line', () => {
  const text = `Title

${HEADER}
1.wav,a,m,"two
lines",1,test
2.wav,a,f,p,1,test
3.wav,a,m,p,1,background

./1.wav,b,m,p,1,test
4.wav,,x,p,1,train
5.wav,B,m,p,1,test
6,5.wav,c,m,p,1,test
7.wav,c,m,"p,1,test
`;
  expect(() => parse(text)).toThrow(
    expect.objectContaining({
      code: 'INVALID_MANIFEST',
      message: [
        'line 6: speaker "a" is f here, but m on line 4',
        'line 7: speaker "a" has the role background here, but test on line 4. A background speaker can have no other role',
        'line 9: /corpus/1.wav is already listed on line 4',
        'line 10: the speaker is missing; the gender is "x"; expected m or f; the role is "train"; expected background, enrol, test, conversion or attack',
        'line 11: speaker "B" differs only in case or spacing from "b" on line 9. Spell them alike, or rename one',
        'line 12: it has more fields than the header. Quote any that holds the separator',
        'line 13: a quotation mark is not closed where a field ends',
      ]
        .map((problem) => `/corpus/list.csv, ${problem}`)
        .join('\n'),
    }),
  );
});

test.each([
  ['', /line 1: expected a header/],
  [HEADER, /lists no recordings/],
  ['path,speaker\n1.wav,a', /no column for phrase or session/],
  ['path,speaker,phrase,File\n', /two columns give the path/],
  [CLEAN.replace(',f,', ',,'), /line 4: the gender is missing/],
  [CLEAN.replace(',test', ''), /line 3: the role is missing/],
  [`${HEADER},attack\n1.wav,a,m,p,1,test,tts`, /line 2: it names the attack "tts", but its role is test/],
])('refuses %j', (text, cause) => expect(() => parse(text)).toThrow(cause));

test('more than a million lines are refused unparsed', () => {
  expect(() => parse(CLEAN + 'x\n'.repeat(1e6))).toThrow(expect.objectContaining({ code: 'LIMIT_EXCEEDED' }));
});

test('ready-made attacks', () => {
  const text = `${HEADER},attack\n1,a,m,p,1,attack,tts\n2,a,m,p,1,attack,\n3,a,m,p,1,,room\n4,a,m,p,1,test,bonafide`;
  expect(parse(text).rows.map(({ role, attack }) => [role, attack])).toEqual([
    ['attack', 'tts'],
    ['attack', 'listed'],
    ['attack', 'room'],
    ['test', undefined],
  ]);
});

describe('files', () => {
  const saved = (content: string | Buffer) => {
    const path = join(scratch(), 'list.csv');
    writeFileSync(path, content);
    return readManifest(path);
  };

  test('a byte-order mark is passed over', async () => expect((await saved(`\ufeff${CLEAN}`)).rows).toHaveLength(3));

  test.each(['utf16le', 'latin1'])('%s is refused with the remedy', (encoding) =>
    expect(saved(Buffer.from(CLEAN, encoding))).rejects.toThrow(/line \d: this is not UTF-8/),
  );

  test('.. leads out of the real folder when the manifest is reached by a link', async () => {
    const root = realpathSync(scratch());
    mkdirSync(join(root, 'real/lists'), { recursive: true });
    symlinkSync(join(root, 'real/lists'), join(root, 'link'));
    writeFileSync(join(root, 'link/list.csv'), `${HEADER}\n../1.wav,a,m,p,1,test`);
    expect((await readManifest(join(root, 'link/list.csv'))).rows[0].path).toBe(join(root, 'real/1.wav'));
  });

  test('a missing file is named', () =>
    expect(readManifest('absent.csv')).rejects.toMatchObject({ code: 'FILE_UNREADABLE' }));

  test.skipIf(noTestData)('the real corpus has its 2,400 genuine trials', async () => {
    const { rows } = await readManifest(testData('words/manifest.csv'));
    expect(rows.filter(({ role }) => role === 'test')).toHaveLength(2400);
  });
});

test('any name survives writing and reading, and no cell starts a formula', () => {
  const name = fc
    .string({ unit: fc.constantFrom(...`=+-@'",;\t|#\n aé0`), minLength: 1 })
    .filter((text) => text === text.trim());
  fc.assert(
    fc.property(name, name, (speaker, phrase) => {
      const text = formatTable([{ path: 'x.wav', speaker, phrase, session: '1', role: 'test' }]);
      expect(parse(text).rows).toMatchObject([{ speaker, phrase }]);
      expect(text.replace(/"([=+\-@]?)(?:[^"]|"")*"/g, '$1quoted')).not.toMatch(/[,;\t\n][=+\-@]/);
    }),
    { numRuns: 1000 },
  );
});

test('a changed manifest gives whole rows or a clear error', { timeout: 0 }, () => {
  const unassigned = ['a', 'b', 'c'].flatMap((speaker) =>
    [1, 2].map((take) => `${speaker}${take};${speaker};p;${take};`),
  );
  const samples = [CLEAN, ['path;speaker;phrase;session;attack', ...unassigned, 'x;c;p;1;tts'].join('\r\n')];
  const tokens = ['"', '""', ',', ';', '\t', '\n', '\r', ' ', '#', "'", '\ufeff', 'role', '__proto__', 'attack', '\\'];
  const [sampleBytes, tokenBytes] = [samples, tokens].map((texts) => texts.map((text) => Buffer.from(text)));
  let read = 0;
  for (let seed = 0; seed < fuzzRuns; seed++) {
    const text = mutant(sampleBytes, tokenBytes, seed).toString();
    let fault;
    try {
      const lines = text.split(/\r|\n/).length;
      fault = parse(text).rows.find((row) => !(row.speaker && row.phrase && row.role && row.line <= lines));
      read++;
    } catch (error) {
      fault = error.code === 'INVALID_MANIFEST' ? undefined : error;
    }
    if (fault) expect(fault, JSON.stringify(text)).toBeUndefined();
  }
  expect(read).toBeGreaterThan(fuzzRuns / 20);
});

test('attacks whose names differ only in case, and so could share a file, are refused', () => {
  const text = 'path,speaker,phrase,role,attack\n1.wav,a,open,attack,tts\n2.wav,a,open,attack,TTS';
  expect(() => parse(text)).toThrow(/line 3: attack "TTS" differs only in case/);
});
