import type { Entry, OfferedCommand } from '@ledger/client';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { isProblem, troubleText } from '../ledger/server.js';
import { useTable } from '../ledger/table.js';
import { Dialog } from '../parts/dialog.js';
import { onSubmit, Refused } from '../parts/panel.js';
import { useAttempt } from '../parts/use-attempt.js';
import { labelOf } from '../wording.js';
import { choicesFor } from './choices.js';
import { changesIn, draftOf, inputOf, RepeatedName } from './draft.js';
import { Fields, type Form } from './fields.js';
import { layOut } from './layout.js';
import type { Input, Schema } from './schema.js';
import { standingValues } from './standing.js';
import { inTableWords, titleOf, verbOf } from './titles.js';

export interface Asking {
  /** What the button that opened the form has already settled. */
  given?: Input;
  /** Values to start from. */
  start?: Input;
  /** The optional fields to show at once, where the usual ones are too many. */
  upFront?: readonly string[] | ((draft: Input) => readonly string[]);
  title?: string;
  /** Advice that follows the form as it is filled in. */
  advice?: (draft: Input) => ComponentChildren;
  onSent?: (entry: Entry) => void;
}

interface Props extends Asking {
  command: OfferedCommand;
  send: (input: Input) => Promise<Entry>;
  onClose: () => void;
}

/** The form of any command, made from its schema. */
export function CommandForm({
  command,
  given = {},
  start,
  upFront,
  title,
  advice,
  send,
  onSent,
  onClose,
}: Props) {
  const table = useTable();
  const schema = command.schema as Schema;
  const choices = (draft: Input, field: string, of: Schema) =>
    choicesFor(of, { table, command: command.name, field, draft });

  function fresh(chosen: Input) {
    const values = { ...chosen };
    for (const field of schema.required ?? []) {
      const of = schema.properties?.[field] ?? {};
      const { among = [], open } = choices(values, field, of) ?? {};
      if (of.items) values[field] ??= [];
      else if (among.length === 1 && !open) values[field] ??= among[0]?.id;
    }
    const standing = standingValues(table, command.name, values);
    return { standing, draft: draftOf(schema, { ...standing, ...values }) as Input };
  }
  const [{ draft, standing }, setState] = useState(() => fresh({ ...start, ...given }));
  const change = (next: Input) => {
    const isAnotherSheet =
      next.character !== draft.character &&
      Object.keys(standingValues(table, command.name, next)).length + Object.keys(standing).length > 0;
    setState(isAnotherSheet ? fresh({ character: next.character }) : { standing, draft: next });
  };

  const { attempt, busy, error } = useAttempt();
  const submit = () =>
    attempt(async () => {
      const entry = await send(changesIn(schema, (inputOf(schema, draft) ?? {}) as Input, standing));
      onClose();
      onSent?.(entry);
    });

  const faults = (isProblem(error) && error.problem.errors) || [];
  const form: Form = {
    choicesFor: (field, of) => choices(draft, field, of),
    faultAt: (path) => faults.find(({ field }) => field === path)?.message,
  };
  const { main, more } = layOut(
    table,
    schema,
    Object.keys(given),
    typeof upFront === 'function' ? upFront(draft) : upFront,
  );
  const settled = Object.entries(given).flatMap(([field, value]) => {
    const choice = choices(given, field, schema.properties?.[field] ?? {})?.among.find(
      ({ id }) => id === value,
    );
    return choice ? [choice.name] : [];
  });
  const refusal =
    error instanceof RepeatedName
      ? error.message
      : faults.length > 0
        ? faults.map(({ field, message }) => `${labelOf(field)} ${message}.`).join(' ')
        : troubleText(error);
  const heading = title ?? titleOf(command.name);

  return (
    <Dialog title={heading} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(submit)}>
        <p class="quiet">
          {settled.length > 0 && <strong class="settled">{settled.join(' · ')}</strong>}
          {inTableWords(command.summary)}.
        </p>
        <Fields form={form} schema={schema} names={main} value={draft} onChange={change} />
        {advice?.(draft)}
        <details open={faults.some(({ field }) => more.some((name) => field.startsWith(name))) || undefined}>
          <summary>More options</summary>
          <Fields form={form} schema={schema} names={more} value={draft} onChange={change} />
        </details>
        <footer>
          <Refused text={error === undefined ? undefined : inTableWords(refusal)} />
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button class="primary" disabled={busy}>
            {verbOf(heading)}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
