import { markup, type Markup } from '../markup.js';
import { cellText, columnGroups, type Cell, type Column, type Table } from './table.js';

function classOf({ digits, published }: Column): string {
  return digits === undefined ? 'text' : published ? 'number published' : 'number';
}

function htmlCell(cell: Cell, column: Column, index: number): Markup {
  const { value, interval } = cellText(cell, column);
  if (index === 0) return markup`<th scope="row">${value}</th>`;
  return markup`<td class="${classOf(column)}">${value}${interval && markup` <small>${interval}</small>`}</td>`;
}

export function tableAsHtml({ notes = [], columns, sections }: Table, captionId: string): Markup {
  const groups = columnGroups(columns).map(({ heading, span }) =>
    heading
      ? markup`<th colspan="${span}" scope="col" class="group">${heading}</th>`
      : markup`<td colspan="${span}"></td>`,
  );
  const headings = columns.map((column) => markup`<th scope="col" class="${classOf(column)}">${column.heading}</th>`);
  const bodies = sections.map(
    ({ heading, rows }) => markup`<tbody>
      ${heading && markup`<tr class="section"><th colspan="${columns.length}" scope="rowgroup"><span>${heading}</span></th></tr>`}
      ${rows.map((row) => markup`<tr>${row.map((cell, i) => htmlCell(cell, columns[i], i))}</tr>\n`)}</tbody>`,
  );
  return markup`<div class="scroll" tabindex="0" role="group" aria-labelledby="${captionId}">
      <table aria-labelledby="${captionId}">
        <thead>${groups.length > 0 && markup`<tr>${groups}</tr>`}<tr>${headings}</tr></thead>${bodies}
      </table>
    </div>
    ${notes.length > 0 && markup`<p class="notes">${notes.join(' ')}</p>`}`;
}
