import type { Entry } from '@ledger/client';
import { Confirm, TextField } from '../components/index.js';
import { summarize } from '../feed/entry-display.js';
import { asInput, asText, DialogButton, type Input, useActions, useOffers } from '../forms/index.js';
import { holdsWords, NotSent, type Table, useTable } from '../ledger/index.js';
import { parseWholeNumber } from '../whole-number.js';
import { CorrectForm, ReasonField } from './correct-form.js';
import { CorrectionPreview, useCorrection } from './correction-preview.js';

function VoidDialog({ entry }: { entry: Entry }) {
  const correction = useCorrection({ entry: entry.seq, void: true });
  return (
    <Confirm title={`Void entry ${entry.seq}?`} verb="Void" onConfirm={correction.send}>
      <blockquote>{summarize(entry)}</blockquote>
      <p>It stops counting. Later play stays, and is worked out again with the same dice.</p>
      <CorrectionPreview {...correction} />
      <ReasonField entry={entry} />
    </Confirm>
  );
}

/** An entry's input, with each correction of it laid over it in turn. */
async function readInput({ store }: Table, { seq, command, correctedBy = [] }: Entry): Promise<Input> {
  const later = await Promise.all(correctedBy.map((position) => store.entryAt(position)));
  const replaced = later.flatMap<Input>(({ command: sent }) =>
    'name' in sent && sent.name === 'ledger.correct' && sent.input.entry === seq
      ? asInput(sent.input.input)
      : [],
  );
  return replaced.reduce<Input>(
    (all, fields) => ({ ...all, ...fields }),
    'input' in command ? command.input : {},
  );
}

/** The form that corrects an entry. One whose command is sealed, holds only words or is no longer played can only be voided. */
async function dialogFor(table: Table, entry: Entry) {
  const command = 'name' in entry.command ? table.command(entry.command.name) : undefined;
  if (!command || holdsWords(entry)) return <VoidDialog entry={entry} />;
  return <CorrectForm entry={entry} command={command} typed={await readInput(table, entry)} />;
}

/** For an entry's menu. Whatever is outside undo cannot be corrected either. */
export function CorrectButtons({ entry }: { entry: Entry }) {
  const table = useTable();
  const { show, report } = useActions();
  const isOffered = table.may('ledger.correct') && !entry.undone;
  const { offers } = useOffers(isOffered ? [{ command: 'ledger.undo', input: { entry: entry.seq } }] : []);
  const name = 'name' in entry.command ? entry.command.name : undefined;
  if (!offers[0] || offers[0].problem?.code === 'not-undoable' || name === 'ledger.correct') return null;
  return (
    <>
      {name && !holdsWords(entry) && (
        <button onClick={() => void dialogFor(table, entry).then(show, report)}>Correct this</button>
      )}
      <DialogButton opens={<VoidDialog entry={entry} />}>Void this</DialogButton>
    </>
  );
}

/** Asks which entry to correct, for a GM who did not start from its menu. */
export function ChooseEntry() {
  const table = useTable();
  const { show } = useActions();
  async function find(form: FormData) {
    const position = parseWholeNumber(asText(form.get('entry')).replace('#', ''));
    if (position === undefined) throw new NotSent('Give the number that stands under the entry in the feed.');
    return dialogFor(table, await table.store.entryAt(position));
  }
  return (
    <Confirm title="Correct an entry" verb="Go on" onConfirm={find} onDone={show}>
      <TextField label="Entry" name="entry" inputMode="numeric" autoComplete="off" required />
      <p class="quiet">Each entry’s own menu has “Correct this” and “Void this” too.</p>
    </Confirm>
  );
}
