import type { Entry } from '@ledger/client';
import { before, type ReadableEvent, useRead, useTable, visibleEvents } from '../ledger/index.js';
import { isolate } from '../wording.js';
import { sentencesOf, summarize } from './entry-display.js';

const MOST_REFERRED = 5;

/** The positions that an undo, a redo, a disclosure or a correction is about. */
function positionsIn(event: ReadableEvent | undefined): readonly number[] {
  if (event?.type === 'ledger.undone' || event?.type === 'ledger.redone') return event.data.entries;
  if (event?.type === 'ledger.corrected') return [event.data.corrects];
  if (event?.type === 'ledger.redacted') return [event.data.entry];
  if (event?.type === 'ledger.input-corrected' || event?.type === 'ledger.voided') return [event.data.entry];
  if (event?.type !== 'ledger.disclosed') return [];
  return event.data.entry === undefined ? event.data.events : [event.data.entry];
}

export const refersBack = (event: ReadableEvent): boolean => positionsIn(event).length > 0;

const contains = (entry: Entry, position: number) => before(entry) < position && position <= entry.seq;

/** The first few entries that an event is about, each in a line. Those that the feed lacks are fetched. */
function useReferred(event: ReadableEvent | undefined) {
  const { store, feed, revision } = useTable();
  const all = positionsIn(event);
  const positions = all.slice(0, MOST_REFERRED);
  const missing = positions.filter((position) => !feed.entries.some((entry) => contains(entry, position)));
  const { value: fetched = [] } = useRead(
    () => Promise.all(missing.map((position) => store.entryAt(position))),
    [missing.join(), missing.length > 0 && revision],
  );
  const known = [...feed.entries, ...fetched];
  const entries = new Set(
    positions.flatMap((position) => known.find((one) => contains(one, position)) ?? []),
  );
  // A rule discloses single events, and not their whole entries.
  const textOf = (entry: Entry) =>
    (event?.type === 'ledger.disclosed' &&
      event.data.entry === undefined &&
      sentencesOf(visibleEvents(entry).filter(({ seq }) => all.includes(seq)))) ||
    summarize(entry);
  return {
    lines: [...entries].map((entry) => ({ seq: entry.seq, text: textOf(entry) })),
    more: all.length - positions.length,
  };
}

/** Links to other entries. Each shows its entry in the feed if it is there, or else goes back to it. */
export function Links({ lines, more = 0 }: { lines: { seq: number; text: string }[]; more?: number }) {
  const { store } = useTable();
  const goTo = (seq: number) => {
    const inFeed = document.querySelector<HTMLElement>(`.feed [data-seq="${seq}"]`);
    if (inFeed) inFeed.focus();
    else void store.travel(seq);
  };
  return (
    <div class="referred">
      {lines.map(({ seq, text }) => (
        <button key={seq} onClick={() => goTo(seq)}>
          <span>#{seq}</span> {text}
        </button>
      ))}
      {more > 0 && <small>and {more} more</small>}
    </div>
  );
}

/** Names the extra key that sent an entry, and who made it. A key's id holds the number of the entry that issued it. */
export function SentVia({ via }: { via: string }) {
  const { store, memberName } = useTable();
  const { value: issuing } = useRead(() => store.entryAt(Number(via.replace('key-', ''))), [via]);
  const issued = issuing && visibleEvents(issuing).find((event) => event.type === 'member.key-issued')?.data;
  if (!issued) return <>by an extra key · </>;
  const maker = issued.by === issued.member ? '' : `, made by ${memberName(issued.by)}`;
  return <>{`by the key ${isolate(issued.name)}${maker} · `}</>;
}

/** What an undo, a redo or a disclosure was about, with a link to each entry. */
export const Referred = ({ event }: { event: ReadableEvent }) => <Links {...useReferred(event)} />;

/** An entry in one line, which for an undo, a redo or a disclosure goes on to say what it was about. */
export function Summary({ entry }: { entry: Entry }) {
  const [first, ...rest] = visibleEvents(entry);
  const { lines } = useReferred(rest.length === 0 ? first : undefined);
  return (
    <>
      {summarize(entry)}
      {lines.length > 0 && `: ${lines.map(({ text }) => text).join('. ')}`}
    </>
  );
}
