import type { Offer } from '@ledger/client';
import { useId } from 'preact/hooks';
import { Chips, type ControlProps, Picker, RealDice, Rows, TextBox, YesNo } from './controls.js';
import type { Pair } from './form-values.js';
import { fieldsFor } from './layout.js';
import type { Options } from './options.js';
import { RefusedOptions } from './refused-options.js';
import { asInput, asList, firstVariant, type Input, type Schema, valuesOf } from './schema.js';
import { hintOf, labelFor, withCommandTitles, withFieldLabels } from './titles.js';

export interface Form {
  readonly schema: Schema;
  readonly isGm: boolean;
  readonly dice: Offer['dice'];
  /** Whether the dice have fallen already, as in a correction. */
  readonly keepsDice?: boolean;
  /** Why the rules would refuse the form as it stands. */
  readonly obstacle: string | undefined;
  /** The options of the field at a path. The rules filter those of top-level fields only, and not those inside rows. */
  optionsFor(field: string, schema: Schema, path: string): Options | undefined;
  /** The server's complaint about the field at a path, such as `steps[1].target`. */
  errorAt(path: string): string | undefined;
}

interface FieldsProps {
  form: Form;
  schema: Schema;
  names?: readonly string[];
  path?: string;
  value: Input;
  onChange: (value: Input) => void;
}

export function Fields({ form, schema, names, path, value, onChange }: FieldsProps) {
  return (
    <div class="fields">
      {(names ?? fieldsFor(form.isGm, schema)).map((name) => (
        <Field
          key={name}
          form={form}
          name={name}
          path={path ? `${path}.${name}` : name}
          schema={schema.properties?.[name] ?? {}}
          required={schema.required?.includes(name) ?? false}
          value={value[name]}
          onChange={(changed) => onChange({ ...value, [name]: changed })}
        />
      ))}
    </div>
  );
}

interface FieldProps extends Pick<ControlProps, 'schema' | 'required' | 'value' | 'onChange'> {
  form: Form;
  name: string;
  path: string;
}

function Field(props: FieldProps) {
  const { form, name, path, required } = props;
  const id = useId();
  const schema = firstVariant(props.schema);
  const error = form.errorAt(path);
  const label = labelFor(name, props.schema);
  if (path === 'rolled') return <RealDice {...props} dice={form.dice} keepsDice={form.keepsDice} />;
  const aria = { id, 'aria-describedby': `${id}-about`, 'aria-invalid': error !== undefined };
  // What stops the whole form closes choices in every field, and is said once, beside its button.
  const closed = form.optionsFor(name, schema, path)?.closed ?? [];
  const isFormStopped = closed.length > 1 && closed.every(({ reason }) => reason === form.obstacle);
  const about = (
    <>
      <small id={`${id}-about`} class={error && 'error-text'}>
        {error
          ? `${label} ${withCommandTitles(withFieldLabels(error, form.schema))}`
          : hintOf(props.schema, form.schema)}
      </small>
      {!isFormStopped && <RefusedOptions choices={closed} />}
    </>
  );
  if (['object', 'array', 'boolean'].includes(schema.type ?? '')) {
    return (
      <fieldset data-field={name} class={`field ${schema.type ?? ''}`} {...aria}>
        <legend class={required ? 'required' : ''}>{label}</legend>
        <Group {...props} schema={schema} />
        {about}
      </fieldset>
    );
  }
  return (
    <div
      data-field={name}
      class={`field ${schema.type ?? ''} ${(schema.maxLength ?? 0) > 200 && !schema.examples ? 'long' : ''}`}
    >
      <label for={id} class={required ? 'required' : ''}>
        {label}
      </label>
      <Single {...props} schema={schema} aria={aria} />
      {about}
    </div>
  );
}

function Single({ form, name, path, ...control }: FieldProps & Pick<ControlProps, 'aria'>) {
  const choices = form.optionsFor(name, control.schema, path);
  return choices && !choices.open ? (
    <Picker {...control} choices={choices} />
  ) : (
    <TextBox {...control} choices={choices} />
  );
}

function Group(props: FieldProps) {
  const { form, name, path, schema, value, onChange } = props;
  const label = labelFor(name, schema);
  if (schema.type === 'boolean') return <YesNo {...props} choices={form.optionsFor(name, schema, path)} />;
  if (schema.properties) return <Fields {...props} value={asInput(value)} />;

  const valueSchema = valuesOf(schema);
  if (valueSchema) {
    return (
      <Rows label={label} rows={asList(value) as Pair[]} blank={['', undefined] as Pair} onChange={onChange}>
        {([key, entry], change, index) => (
          <>
            <Single
              {...props}
              required={false}
              schema={schema.propertyNames ?? {}}
              aria={{ 'aria-label': `Name ${index + 1}`, placeholder: 'Name' }}
              value={key}
              onChange={(typed) => change([typed as string, entry])}
            />
            <TextBox
              // Taking the row out is how a value is removed, so the box needs no “None”.
              schema={valueSchema.anyOf?.[0] ?? valueSchema}
              aria={{ 'aria-label': `Value ${index + 1}`, placeholder: 'Value' }}
              value={entry}
              onChange={(typed) => change([key, typed])}
            />
          </>
        )}
      </Rows>
    );
  }

  const item = firstVariant(schema.items ?? {});
  const choices = form.optionsFor(name, schema, path);
  const mayRepeat = item.enum !== undefined && !schema.uniqueItems;
  if (choices && !choices.open && !mayRepeat) return <Chips {...props} choices={choices} />;
  return (
    <Rows label={label} rows={asList(value)} blank={undefined} most={schema.maxItems} onChange={onChange}>
      {(row, change, index) =>
        item.properties ? (
          <Fields
            form={form}
            schema={item}
            path={`${path}[${index}]`}
            value={asInput(row)}
            onChange={change}
          />
        ) : (
          <Single
            {...props}
            schema={item}
            aria={{ 'aria-label': `${label} ${index + 1}` }}
            value={row}
            onChange={change}
          />
        )
      }
    </Rows>
  );
}
