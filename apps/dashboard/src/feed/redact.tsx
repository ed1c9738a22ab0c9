import type { Entry } from '@ledger/client';
import { Confirm } from '../components/index.js';
import { DialogButton, useActions } from '../forms/index.js';
import { holdsWords, type Table, useTable, visibleEvents } from '../ledger/index.js';
import { summarize } from './entry-display.js';

export const RedactionReach = () => (
  <>
    <p>
      There is no undo for this. The words go from this campaign, and from every fork or imported copy on this
      server that has them. Whoever can see them here will see that they were redacted.
    </p>
    <p>
      It cannot reach what has already left the server: messages posted to Discord or to another webhook,
      exports, recaps and backups that someone has saved, or what people have read.
    </p>
  </>
);

/** Part of a speech or of a new edition is always sealed from its author, and the command with it. */
function isOwn(entry: Entry, { campaign: { you }, plays }: Table): boolean {
  if ('input' in entry.command) return you.role === 'gm' || entry.command.by === you.id;
  const events = visibleEvents(entry);
  return (
    events.some((event) => event.type === 'trump.said' && plays(event.data.character)) ||
    events.some((event) => event.type === 'handout.amended' && event.data.member === you.id)
  );
}

/** The menu item that erases an entry's words, for its author and for a GM. */
export function RedactThis({ entry }: { entry: Entry }) {
  const table = useTable();
  const { send } = useActions();
  const { redactedBy, seq } = entry;
  if (!table.may('ledger.redact') || redactedBy !== undefined || !holdsWords(entry) || !isOwn(entry, table))
    return null;
  const confirmation = (
    <Confirm
      title="Erase these words for good?"
      verb="Redact"
      onConfirm={() => send('ledger.redact', { entry: seq })}
    >
      <blockquote>{summarize(entry)}</blockquote>
      <RedactionReach />
    </Confirm>
  );
  return <DialogButton opens={confirmation}>Redact these words</DialogButton>;
}
