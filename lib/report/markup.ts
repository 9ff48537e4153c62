import { printable } from './names.js';

/** HTML or SVG that is safe to insert as it is. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

function serialise(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(serialise).join('');
  if (content === false || content === undefined) return '';
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which every value stays text unless it is already Markup. Attributes must be quoted. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...values.map(serialise)));
}
