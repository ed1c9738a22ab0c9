import type { Entry } from '@ledger/client';
import { Confirm } from '../components/index.js';
import { DialogButton, useActions } from '../forms/index.js';
import { holdsWords, useTable } from '../ledger/index.js';
import { summarize } from './entry-display.js';

/** The menu item that erases a note's words, for its author and for a GM. */
export function RedactThis({ entry }: { entry: Entry }) {
  const { campaign, may } = useTable();
  const { send } = useActions();
  const { command, redactedBy, seq } = entry;
  if (!may('ledger.redact') || !('input' in command) || redactedBy !== undefined) return null;
  if (!holdsWords(entry) || (campaign.you.role !== 'gm' && command.by !== campaign.you.id)) return null;
  const confirmation = (
    <Confirm
      title="Erase these words for good?"
      verb="Redact"
      onConfirm={() => send('ledger.redact', { entry: seq })}
    >
      <blockquote>{summarize(entry)}</blockquote>
      <p>
        There is no undo for this. The words go from this campaign, and from every fork or imported copy on
        this server that has the note. Whoever can see it here will see that it was redacted, and by whom.
      </p>
      <p>
        It cannot reach what has already left the server: messages posted to Discord or to another webhook,
        exports, recaps and backups that someone has saved, or what people have read.
      </p>
    </Confirm>
  );
  return <DialogButton opens={confirmation}>Redact these words</DialogButton>;
}
