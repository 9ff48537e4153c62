import { invalidArgument } from '../runtime/error.js';
import type { Cells } from './manifest-csv.js';

const FIELDS = ['speaker', 'phrase', 'session', 'gender', 'role', 'attack'];

const TOKEN = /\{([^{}]*?)(\+?)\}|\*|[^{*]+|\{/g;

/** With `greedy`, fields take as much of a name as they can, except beside a `{field+}` or `*`, which takes it instead. */
function compile(pattern: string, greedy: boolean): RegExp {
  const seen = new Set<string>();
  const compileName = (name: string): string => {
    const reluctance = greedy && !/\+\}|\*/.test(name) ? '' : '?';
    return name.replace(TOKEN, (token, written?: string, plus?: string) => {
      if (token === '*') return '[^/]*';
      if (written === undefined) return token.replace(/[$()+.?[\]^{|}]/g, '\\$&');
      const field = written.trim().toLowerCase();
      if (!FIELDS.includes(field)) throw invalidArgument(`one of ${FIELDS.join(', ')}`, "a pattern's field", token);
      if (seen.has(field)) return `\\k<${field}>`;
      seen.add(field);
      return `(?<${field}>${field === 'gender' ? 'female|male|f|m' : `[^/]+${plus ? '' : reluctance}`})`;
    });
  };
  const names = pattern.replaceAll('\\', '/').replace(/^\.\//, '').split('/');
  const source = names.map((name) => (name === '**' ? '(?:[^/]+/)*' : `${compileName(name)}/`)).join('');
  if (!seen.has('speaker')) throw invalidArgument('a pattern with {speaker} in it', 'pattern', pattern);
  return new RegExp(`^${source}$`, 'i');
}

/** Gives the ways to read a file's path: none if it does not match, and two if it is ambiguous. */
export function namePattern(pattern: string): (path: string) => Cells[] {
  const expressions = [false, true].map((greedy) => compile(pattern.normalize(), greedy));
  return (path) => {
    const [shortest, longest] = expressions.map((expression) => expression.exec(`${path.normalize()}/`)?.groups);
    if (!shortest || !longest) return [];
    return FIELDS.every((field) => shortest[field] === longest[field]) ? [shortest] : [shortest, longest];
  };
}
