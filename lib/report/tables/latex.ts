import { printable } from '../names.js';
import { cellText, columnGroups, type Cell, type Column, type Table } from './table.js';

// More lines than this do not fit a page, and a float cannot break.
const LONGEST_FLOAT = 40;

const OTHER_SCRIPTS = '% Needs XeLaTeX or LuaLaTeX, and a font for the names that are not in Latin letters';

const COMMANDS = new Map([
  ['\\', '\\textbackslash{}'],
  ['~', '\\textasciitilde{}'],
  ['^', '\\textasciicircum{}'],
  ['<', '\\textless{}'],
  ['>', '\\textgreater{}'],
  ['|', '\\textbar{}'],
  ['`', '\\textasciigrave{}'],
  ['"', '\\texttt{"}'],
  ['\ufffd', '?'],
]);

export function latexText(text: string): string {
  return (
    printable(text)
      .replace(/[#$%&_{}\\~^<>|`"\ufffd]/g, (character) => COMMANDS.get(character) ?? `\\${character}`)
      // After the \\ that ends a row, [ and * would be its options; -- would become a dash.
      .replace(/[[*]|-(?=-)/g, '{$&}{}')
  );
}

function latexCell(cell: Cell, column: Column): string {
  const { value, interval } = cellText(cell, column);
  const text = column.digits === undefined ? latexText(value) : value.replace('−', '$-$');
  if (interval) return `${text} {\\scriptsize(${interval})}`;
  return column.published ? `\\textit{${text}}` : text;
}

const line = (cells: string[]): string => `${cells.join(' & ')} \\\\`;

function head(columns: Column[]): string[] {
  const groups = columnGroups(columns);
  const rules = groups
    .filter(({ heading }) => heading)
    .map(({ start, span }) => `\\cmidrule(lr){${start + 1}-${start + span}}`);
  const spans = groups.map(({ heading, span }) => `\\multicolumn{${span}}{c}{${latexText(heading)}}`);
  const upper = groups.length > 0 ? [line(spans), rules.join(' ')] : [];
  return ['\\toprule', ...upper, line(columns.map(({ heading }) => latexText(heading)))];
}

/** For `\input`. A comment at the top says what it needs. */
export function tableAsLatex({ name, title, notes = [], columns, sections }: Table): string {
  const alignment = columns.map(({ digits }) => (digits === undefined ? 'l' : 'r')).join('');
  const caption = `\\caption[${latexText(title)}]{${latexText([`${title}.`, ...notes].join(' '))}}\\label{tab:${name}}`;
  const body = sections.flatMap(({ heading, rows }) => [
    '\\midrule',
    ...(heading ? [line([`\\multicolumn{${columns.length}}{l}{\\textbf{${latexText(heading)}}}`])] : []),
    ...rows.map((row) => line(row.map((cell, i) => latexCell(cell, columns[i])))),
  ]);
  const top = head(columns);
  const size = '\\footnotesize\\setlength{\\tabcolsep}{4pt}';
  const lines =
    body.length > LONGEST_FLOAT
      ? [
          '% Needs \\usepackage{booktabs,longtable}',
          `{${size}`,
          `\\begin{longtable}{${alignment}}`,
          line([caption]),
          ...top,
          '\\endfirsthead',
          ...top,
          '\\midrule',
          '\\endhead',
          ...body,
          '\\bottomrule',
          '\\end{longtable}}',
        ]
      : [
          '% Needs \\usepackage{booktabs}',
          '\\begin{table*}',
          `\\centering${size}`,
          caption,
          `\\begin{tabular}{${alignment}}`,
          ...top,
          ...body,
          '\\bottomrule',
          '\\end{tabular}',
          '\\end{table*}',
        ];
  const source = `${lines.join('\n')}\n`;
  return /[^\p{Script=Latin}\p{Script=Common}]/u.test(source) ? `${OTHER_SCRIPTS}\n${source}` : source;
}
