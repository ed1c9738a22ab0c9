import { useState } from 'preact/hooks';
import { onSubmit } from '../components/index.js';
import { Fields, type Form } from '../forms/fields.js';
import { FormError, toInput } from '../forms/form-values.js';
import { asInput, asText, type Input, type Schema, singleValue } from '../forms/index.js';
import { optionsFor } from '../forms/options.js';
import { type Table, useRead, useTable } from '../ledger/index.js';
import { nameIn } from './shapes.js';
import { readCurrent, versionOf } from './use-view.js';

/** Offers list the choices of commands only, so a query's come from the views. */
async function listChoices(table: Table, collection: string) {
  const items: readonly Input[] =
    collection === 'characters'
      ? table.characters
      : collection === 'members'
        ? table.members
        : await readCurrent(table, collection);
  return items.map((item) => ({ value: asText(item.id), label: nameIn(item) }));
}

interface Props {
  schema: Schema;
  verb: string;
  onAsk: (query: Input) => void;
}

/** The form for the query that a view needs, or for a list's filters. */
export function QueryForm({ schema, verb, onAsk }: Props) {
  const table = useTable();
  const [values, setValues] = useState<Input>({});
  const [fault, setFault] = useState<string>();
  const collections = Object.values(schema.properties ?? {}).flatMap(
    (one) => singleValue(one)['x-refers-to'] ?? [],
  );
  const { value: choices } = useRead(
    async () =>
      new Map(
        await Promise.all(collections.map(async (one) => [one, await listChoices(table, one)] as const)),
      ),
    [versionOf(table)],
  );
  const form: Form = {
    schema,
    isGm: table.isGm,
    dice: [],
    obstacle: undefined,
    optionsFor(field, of) {
      const { 'x-refers-to': collection, 'x-choices': declared } = singleValue(of);
      if (collection === undefined && declared) return undefined;
      return optionsFor(field, of, { candidates: choices?.get(collection ?? '') });
    },
    errorAt: () => undefined,
  };
  const ask = () => {
    try {
      const given = Object.entries(asInput(toInput(schema, values)));
      onAsk(Object.fromEntries(given.filter(([, value]) => !Array.isArray(value) || value.length > 0)));
      setFault(undefined);
    } catch (error) {
      if (!(error instanceof FormError)) throw error;
      setFault(error.message);
    }
  };
  return (
    <form class="stack" onSubmit={onSubmit(ask)}>
      <Fields form={form} schema={schema} value={values} onChange={setValues} />
      <div class="buttons">
        <button>{verb}</button>
        {fault && <span class="error-text">{fault}</span>}
      </div>
    </form>
  );
}
