import type { Caller } from '@test/table';

/** Sentences are made on reading, and may be reworded. */
const withoutSentence = ({ text, ...line }) => line;

/** What a path gives, as far as it is promised for good. Events' contents are in the export, so their numbers will do. */
export async function viewAt(caller: Caller, path: string) {
  const body = await caller.get(path);
  if (!body.items) return body;
  const items = body.next === null ? body.items : await caller.all(path);
  if (path.startsWith('/events')) return items.map(({ seq }) => seq).join(' ');
  return path.includes('/statement') ? items.map(withoutSentence) : items;
}
