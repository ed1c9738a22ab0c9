import type { Offer } from '@ledger/client';
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { Checkbox, IconButton, Select, TextField } from '../components/index.js';
import { useTable } from '../ledger/index.js';
import { labelOf } from '../wording.js';
import type { Pair } from './form-values.js';
import type { Options } from './options.js';
import { asList, asText, isNullable, type Schema } from './schema.js';

export interface ControlProps {
  schema: Schema;
  required?: boolean;
  aria?: Readonly<Record<string, string | boolean>>;
  choices?: Options;
  value: unknown;
  onChange: (value: unknown) => void;
}

type ChooserProps = ControlProps & { choices: Options };

/** The option that stands for null. It cannot clash with an id, since no id starts with a space. */
const NONE = ' none';
const ONE_LINE = 1000;

export function Picker({ schema, required, aria, choices, value, onChange }: ChooserProps) {
  const { options, loading } = choices;
  const chosen = value === null ? NONE : asText(value);
  const unlisted = { id: chosen, name: loading ? '…' : schema['x-refers-to'] ? 'No longer there' : chosen };
  return (
    <Select
      {...aria}
      required={required}
      blank={options.length === 0 && !loading ? 'Nothing to choose from' : required ? 'Choose…' : '—'}
      options={
        chosen === '' || chosen === NONE || options.some(({ id }) => id === chosen)
          ? options
          : [...options, unlisted]
      }
      value={chosen}
      onChange={(id) => onChange(id === NONE ? null : id)}
    >
      {isNullable(schema) && <option value={NONE}>None</option>}
    </Select>
  );
}

export function TextBox({ schema, required, aria, choices, value, onChange }: ControlProps) {
  const list = useId();
  const shared = {
    placeholder: schema.examples?.[0] && `such as ${schema.examples[0]}`,
    ...aria,
    required,
    disabled: value === null,
    value: asText(value),
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  };
  // A phone's number pad has no minus sign.
  const pad = schema.type === 'integer' && (schema.minimum ?? -1) >= 0;
  return (
    <>
      {(schema.maxLength ?? 0) > ONE_LINE ? (
        <textarea {...shared} rows={4} />
      ) : (
        <input {...shared} inputMode={pad ? 'numeric' : 'text'} autoComplete="off" list={choices && list} />
      )}
      {choices && (
        <datalist id={list}>
          {choices.options.map(({ id, name }) => (
            <option key={id} value={id} label={name === id ? undefined : name} />
          ))}
        </datalist>
      )}
      {isNullable(schema) && (
        <Checkbox checked={value === null} onChange={() => onChange(value === null ? '' : null)}>
          None
        </Checkbox>
      )}
    </>
  );
}

/** Two buttons for a boolean. With neither pressed the field is left out, and the command’s default applies. */
export function YesNo({ choices, value, onChange }: ControlProps) {
  const isOpen = (answer: boolean) => choices?.options.some(({ id }) => id === String(answer)) ?? true;
  return (
    <div class="chips">
      {[true, false].filter(isOpen).map((answer) => (
        <button
          key={answer}
          type="button"
          aria-pressed={value === answer}
          onClick={() => onChange(value === answer ? undefined : answer)}
        >
          {answer ? 'Yes' : 'No'}
        </button>
      ))}
    </div>
  );
}

/**
 * Toggle buttons for choosing several of a list. The value keeps the order in which they were pressed. Whatever is
 * chosen keeps its button when it leaves the list, so that it can still be unticked.
 */
export function Chips({ choices, value, onChange }: ChooserProps) {
  const { options, loading } = choices;
  const { character } = useTable();
  const chosen = asList(value).map(asText);
  const unlisted = chosen
    .filter((id) => !loading && !options.some((option) => option.id === id))
    .map((id) => ({ id, name: character(id)?.name ?? 'No longer there' }));
  const toggle = (id: string) =>
    onChange(chosen.includes(id) ? chosen.filter((one) => one !== id) : [...chosen, id]);
  return (
    <div class="chips">
      {options.length + unlisted.length === 0 && !loading && (
        <span class="quiet">Nothing to choose from</span>
      )}
      {[...options, ...unlisted].map(({ id, name }) => (
        <button key={id} type="button" aria-pressed={chosen.includes(id)} onClick={() => toggle(id)}>
          {name}
        </button>
      ))}
    </div>
  );
}

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  blank: Row;
  most?: number;
  onChange: (rows: readonly Row[]) => void;
  children: (row: Row, change: (row: Row) => void, index: number) => ComponentChildren;
}

export function Rows<Row>({ label, rows, blank, most = Infinity, onChange, children }: Props<Row>) {
  return (
    <>
      {rows.map((row, index) => (
        <div class="form-row" key={index}>
          {children(row, (changed) => onChange(rows.with(index, changed)), index)}
          <IconButton
            type="button"
            icon="close"
            aria-label={`Remove row ${index + 1} of ${label}`}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      {rows.length < most && (
        <button
          type="button"
          class="add"
          aria-label={`Add to ${label}`}
          onClick={() => onChange([...rows, blank])}
        >
          + Add
        </button>
      )}
    </>
  );
}

/** A box for each roll whose faces the viewer may enter. */
export function RealDice({
  dice,
  keepsDice,
  value,
  onChange,
}: ControlProps & Pick<Offer, 'dice'> & { keepsDice?: boolean }) {
  const id = useId();
  const entered = asList(value) as readonly Pair[];
  const enter = (purpose: string, faces: string) =>
    onChange([
      ...entered.filter(([name]) => name !== purpose),
      ...(faces.trim() ? [[purpose, faces] as const] : []),
    ]);
  return (
    <fieldset class="field object" aria-describedby={id}>
      <legend>Real dice</legend>
      <div class="fields">
        {dice.map(({ purpose, formula }) => (
          <TextField
            key={purpose}
            label={`${labelOf(purpose)}: ${formula}`}
            autoComplete="off"
            value={asText(entered.find(([name]) => name === purpose)?.[1])}
            onText={(faces) => enter(purpose, faces)}
          />
        ))}
      </div>
      <small id={id}>
        The faces that you threw, such as 6, 3.{' '}
        {keepsDice
          ? 'What the server rolled stays if you leave it empty.'
          : 'The server rolls whatever you leave empty.'}
      </small>
    </fieldset>
  );
}
