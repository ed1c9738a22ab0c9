import type { z } from 'zod';
import { compiledTest } from '../format/compiled.js';
import { MOST_EVENTS_IN_AN_ENTRY } from '../format/entry.js';
import { ExportedEntry, findFirstIssue, isRecord } from '../format/shapes.js';
import { Unsound } from './unsound.js';

/**
 * Words a validation issue. For a union, such as an open or sealed event, it reports the member with the fewest issues.
 */
function describe(issue: z.core.$ZodIssue, within: readonly PropertyKey[] = []): string {
  const path = [...within, ...issue.path];
  const nearest =
    issue.code === 'invalid_union' ? issue.errors.toSorted((a, b) => a.length - b.length)[0]?.[0] : undefined;
  return nearest
    ? describe(nearest, path)
    : `Its ${path.join('.') || 'shape'} is not well-formed: ${issue.message}.`;
}

const isEntry = compiledTest(ExportedEntry);

/** @throws Unsound */
export function wellFormed(value: unknown): ExportedEntry {
  if (isRecord(value) && Array.isArray(value.events) && value.events.length > MOST_EVENTS_IN_AN_ENTRY)
    throw new Unsound(
      'format',
      `It has more than the ${MOST_EVENTS_IN_AN_ENTRY} events that an entry can hold.`,
    );
  const issue = isEntry(value) ? undefined : findFirstIssue(ExportedEntry, value);
  if (issue) throw new Unsound('format', describe(issue));
  // What gets hashed is the value as it was read, not a copy that parsing has tidied.
  return value as ExportedEntry;
}
