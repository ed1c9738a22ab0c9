import { ToolRefusal } from './failures.js';
import { PAGE_SIZE, type Query } from './pages.js';
import type { View } from './views.js';

type Field = readonly [name: string, value: unknown];

/** A path as the README writes it, with or without its slashes and a query. */
export function parsePath(typed: string): { path: string; fields: Field[] } {
  const [path = '', ...search] = typed.trim().split('?');
  return { path: `/${path.replace(/^\/|\/$/g, '')}`, fields: [...new URLSearchParams(search.join('?'))] };
}

/** A view's query. A field that takes a list may be given more than once. */
export function buildQuery(view: View, fields: readonly Field[]): Query {
  const query = new Map<string, unknown>();
  for (const [name, value] of fields) {
    const schema = Object.hasOwn(view.query, name) ? view.query[name] : undefined;
    if (!schema) {
      const names = Object.keys(view.query).join(', ');
      throw new ToolRefusal('invalid-input', `${name} is not in this view's query, which takes ${names}.`);
    }
    if (query.has(name) && !('type' in schema && schema.type === 'array'))
      throw new ToolRefusal('invalid-input', `${name} is given twice, and takes one value.`);
    query.set(name, query.has(name) ? [query.get(name), value].flat() : value);
  }
  return { ...('limit' in view.query && { limit: PAGE_SIZE }), ...Object.fromEntries(query) };
}
