import { disclosed, isolate, listed } from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';
import type { Timeline } from '../history/timeline.js';
import { readEntries } from '../log/spans.js';
import type { ViewerFilter } from '../secrecy/viewer-filter.js';

const MOST_NAMED = 10;

/** What an entry has let out, as far as the viewer sees. */
function listRevealed(entry: Entry, { rulebook, history }: Timeline, viewerFilter: ViewerFilter): string[] {
  const { names } = viewerFilter;
  const seen = entry.events.filter(viewerFilter.seesEvent).map(rulebook.upcast);
  const named = seen.flatMap(({ type, data }) => rulebook.revelations.get(type)?.text(data, names) ?? []);
  const discloses = seen.some(({ type, seq }) => type === disclosed.type || history.disclosuresOf(seq));
  return discloses
    ? [...named, `${named.length > 0 ? 'all else that' : 'what'} entry ${entry.seq} disclosed`]
    : named;
}

/** The warning for an undo of some entries, given in ascending order, if any of them let out a secret. */
export async function whatStaysKnown(
  entries: readonly number[],
  timeline: Timeline,
  viewerFilter: ViewerFilter,
): Promise<string | undefined> {
  const span = { after: (entries[0] ?? 1) - 1, upTo: entries.at(-1) ?? 0 };
  const undoing = new Set(entries);
  const revealed = new Set<string>();
  for await (const entry of readEntries(timeline.source, span))
    if (undoing.has(entry.seq))
      for (const secret of listRevealed(entry, timeline, viewerFilter)) revealed.add(secret);
  if (revealed.size === 0) return undefined;
  const named = [...revealed].slice(0, MOST_NAMED).map(isolate);
  return `What this revealed stays known: ${listed(revealed.size > named.length ? [...named, 'more'] : named)}`;
}
