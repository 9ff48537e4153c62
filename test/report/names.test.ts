import fc from 'fast-check';
import { DOMParser } from 'linkedom';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { detPlot } from '../../lib/report/det-plot.js';
import { filePart, printable } from '../../lib/report/names.js';
import { tableAsCsv } from '../../lib/report/tables/csv.js';
import { tableAsHtml } from '../../lib/report/tables/html.js';
import { latexText, tableAsLatex } from '../../lib/report/tables/latex.js';

const pieces = [...'<>&"\'\\{}$%#_^~=+-@,;[]*/. \t\n\0aZ9é', 'علي', '\ud800', '</svg>', '&lt;', '\\input', '..'];
const names = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 6 });

const tableOf = (name: string, rowCount = 1) => ({
  name: 'table',
  title: 'Title',
  sectionsBy: 'System',
  columns: [{ heading: 'Attack' }, { heading: 'Speaker' }, { heading: 'Score', digits: 1 }],
  sections: [{ heading: name, rows: Array.from({ length: rowCount }, () => [name, name, -1.5]) }],
});

test('a name stays text in HTML and SVG', () => {
  fc.assert(
    fc.property(names, (name) => {
      const page = new DOMParser().parseFromString(tableAsHtml(tableOf(name), 'id').source, 'text/html');
      const cells = [...page.querySelectorAll('tbody th, tbody td')].map((cell) => cell.textContent);
      expect(cells).toEqual([...Array(3).fill(printable(name)), '−1.5']);
      const svg = new DOMParser().parseFromString(detPlot([{ label: name, far: [0.1], frr: [0.1] }]), 'image/svg+xml');
      expect([...svg.querySelectorAll('text')].at(-1).textContent).toBe(printable(name));
    }),
  );
});

test('a name stays text in CSV, and a negative number stays a number', () => {
  fc.assert(
    fc.property(names, (name) => {
      const [, row] = Papa.parse<string[]>(tableAsCsv(tableOf(name)), { delimiter: ',' }).data;
      const expected = /^ *[=+\-@]/.test(name) ? `'${printable(name)}` : printable(name);
      expect(row).toEqual([expected, expected, expected, '-1.5']);
    }),
  );
});

test('a name leaves no live character in LaTeX', () => {
  expect(latexText('[a]_b & 5% \\x{y} --')).toBe('{[}{}a]\\_b \\& 5\\% \\textbackslash{}x\\{y\\} {-}{}-');
  fc.assert(
    fc.property(names, (name) => {
      const rest = latexText(name).replace(/\\[#$%&_{}]|\\text[a-z]+\{"?\}|\{[[*-]\}\{\}/g, '');
      expect(rest).not.toMatch(/[\\{}$%#&_^~<>[*\n]/);
    }),
  );
});

test('a LaTeX table too long for a page can break', () => {
  expect(tableAsLatex(tableOf('a', 20))).toMatch(/\\begin\{tabular\}\{llr\}[^]*a & a & \$-\$1\.5 \\\\/);
  expect(tableAsLatex(tableOf('a', 60))).toMatch(/^% Needs .*longtable[^]*\\begin\{longtable\}/);
});

test('a LaTeX table says when pdfLaTeX cannot set its names', () => {
  expect(tableAsLatex(tableOf('علي'))).toMatch(/^% Needs XeLaTeX/);
  expect(tableAsLatex(tableOf('Zoë – 1'))).not.toContain('XeLaTeX');
});

test('names give safe file names, different even where letter case is ignored', () => {
  expect(filePart('td-hmm')).toBe('td-hmm');
  expect(filePart('A')).not.toBe(filePart('a'));
  expect(filePart('x'.repeat(300)).length).toBeLessThan(50);
  fc.assert(
    fc.property(names, names, (one, other) => {
      expect(filePart(one)).toMatch(/^[a-z0-9-]+$/);
      expect(filePart(one) === filePart(other)).toBe(one === other);
    }),
  );
});
