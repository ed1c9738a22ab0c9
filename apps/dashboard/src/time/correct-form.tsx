import type { Entry, OfferedCommand } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Confirm, TextField } from '../components/index.js';
import { summarize } from '../feed/entry-display.js';
import { Fields, type Form } from '../forms/fields.js';
import { dropUnticked, FormError, toFormValues, toInput } from '../forms/form-values.js';
import { asInput, type Input, type Schema } from '../forms/index.js';
import { withoutAlternatives, layOut } from '../forms/layout.js';
import { optionsFor } from '../forms/options.js';
import { withVariantsOf } from '../forms/schema.js';
import { useChoicesAt } from '../forms/use-form-offers.js';
import { before, standingEvents, visibleEvents } from '../ledger/index.js';
import { CorrectionPreview, ownProblem, useCorrection } from './correction-preview.js';

/** The sender's remark and entropy stay as they were sent. */
const FIXED = ['note', 'entropy'];

/** A reason is for everyone, and a remark is as secret as the correction. */
export function ReasonField({ entry }: { entry: Entry }) {
  const events = [...visibleEvents(entry), ...standingEvents(entry)];
  return 'name' in entry.command && events.every(({ audience }) => audience === 'everyone') ? (
    <TextField label="Why, for the table to read" name="why" autoComplete="off" />
  ) : (
    <TextField label="Why, if you want to say" name="note" autoComplete="off" />
  );
}

/** The fields that the form shows otherwise than it did at first. One that has been emptied is `null`. */
function changedFields(schema: Schema, first: Input, values: Input): Input | FormError {
  try {
    const [was, is] = [asInput(toInput(schema, first)), asInput(toInput(schema, values))];
    const changed = Object.keys({ ...was, ...is }).filter(
      (name) => JSON.stringify(was[name]) !== JSON.stringify(is[name]),
    );
    return Object.fromEntries(changed.map((name) => [name, is[name] ?? null]));
  } catch (error) {
    if (error instanceof FormError) return error;
    throw error;
  }
}

interface Props {
  entry: Entry;
  command: OfferedCommand;
  /** The command's input, with any corrections so far. */
  typed: Input;
}

/** An old command's form, filled in as it was sent, above a preview of what changing it would do. */
export function CorrectForm({ entry, command, typed }: Props) {
  const schema = withoutAlternatives(command.name, withVariantsOf(typed, command.schema), Object.keys(typed));
  const first = toFormValues(schema, typed) as Input;
  const [values, setValues] = useState(first);
  const input = changedFields(schema, first, values);
  const isChanged = !(input instanceof FormError) && Object.keys(input).length > 0;
  const correction = useCorrection(isChanged ? { entry: entry.seq, input } : undefined, schema);

  const { main, more } = layOut(true, schema, FIXED, Object.keys(typed));
  const shown = input instanceof FormError ? typed : asInput(toInput(schema, values));
  // Whether a choice would have been allowed is for the preview to say.
  const choicesOf = useChoicesAt(before(entry), command, [...main, ...more], shown);
  const rolls = standingEvents(entry).flatMap((event) => (event.type === 'dice.rolled' ? event.data : []));
  const errors = (correction.offer && ownProblem(correction.offer)?.errors) ?? [];
  const form: Form = {
    schema,
    isGm: true,
    keepsDice: true,
    dice: [...new Map(rolls.map((roll) => [roll.purpose, roll])).values()],
    obstacle: undefined,
    optionsFor(field, of, path) {
      const candidates = choicesOf(path)?.candidates?.map(({ value, label }) => ({
        value,
        ...(label && { label }),
      }));
      return optionsFor(field, of, candidates && { candidates });
    },
    errorAt: (path) => errors.find(({ field }) => field === path)?.message,
  };
  const fields = (names: readonly string[]) => (
    <Fields
      form={form}
      schema={schema}
      names={names.filter((name) => name !== 'rolled' || rolls.length > 0)}
      value={values}
      onChange={(next) => setValues(dropUnticked(schema, values, next))}
    />
  );

  return (
    <Confirm title={`Correct entry ${entry.seq}`} verb="Correct" onConfirm={correction.send}>
      <blockquote>{summarize(entry)}</blockquote>
      {fields(main)}
      <details>
        <summary>More options</summary>
        {fields(more)}
      </details>
      {input instanceof FormError && <p class="obstacle">{input.message}</p>}
      {!isChanged && (
        <p class="quiet">Change what was wrong. Later play is worked out again, with the same dice.</p>
      )}
      <CorrectionPreview {...correction} />
      <ReasonField entry={entry} />
    </Confirm>
  );
}
