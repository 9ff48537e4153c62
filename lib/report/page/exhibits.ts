import type { Figure } from '../figures/chart.js';
import { markup, type Markup } from '../markup.js';
import { tableAsCsv } from '../tables/csv.js';
import { tableAsHtml } from '../tables/html.js';
import { tableAsLatex } from '../tables/latex.js';
import type { Table } from '../tables/table.js';

/** Numbers the page's tables and figures in the order that they are shown, and keeps each one's files. */
export class Exhibits {
  /** Contents, by path from the report's folder. */
  readonly files = new Map<string, string>();
  #tables = 0;
  #figures = 0;

  /** A table with no rows is left out. */
  table(table: Table): Markup {
    if (table.sections.length === 0) return markup``;
    const csv = this.#save(`tables/${table.name}.csv`, tableAsCsv(table));
    const latex = this.#save(`tables/${table.name}.tex`, tableAsLatex(table));
    const id = `table-${++this.#tables}`;
    return markup`<figure class="table">
      <figcaption><span id="${id}"><b>Table ${this.#tables}.</b> ${table.title}</span> ${csv} ${latex}</figcaption>
      ${tableAsHtml(table, id)}</figure>`;
  }

  figure({ name, caption, svg }: Figure, below?: Markup): Markup {
    const file = this.#save(`figures/${name}.svg`, `${svg.source}\n`);
    return markup`<figure>${svg}${below}
      <figcaption><b>Figure ${++this.#figures}.</b> ${caption} ${file}</figcaption></figure>`;
  }

  #save(path: string, content: string): Markup {
    this.files.set(path, content);
    return markup`<code class="file">${path}</code>`;
  }
}

/** The files that were saved with a page. */
export function filesNamedIn(html: string): string[] {
  return html.match(/(?<=<code class="file">)(figures|tables)\/[a-z0-9-]+\.(svg|csv|tex)(?=<)/g) ?? [];
}
