import type { ViewQuery } from '@ledger/client';
import { useState } from 'preact/hooks';
import { TextInput } from '../components/index.js';
import { asList, asText, type Input } from '../forms/index.js';
import { useRead, useTable } from '../ledger/index.js';
import { percent } from '../wording.js';

type Query = ViewQuery<'/trump/odds'>;

/** The odds against a Will that the player guesses. */
function GuessedOdds({ action, values }: { action: Query['action']; values: Input }) {
  const { api } = useTable();
  const [will, setWill] = useState('0');
  const fields = ['character', 'card', 'contact', 'levels', 'effort', 'focus'].map((name) => [
    name,
    asText(values[name]) || undefined,
  ]);
  const query = { ...Object.fromEntries(fields), action, will: Number(will) } as Query;
  const { value: odds } = useRead(() => api.get('/trump/odds', query), [JSON.stringify(query)]);
  return (
    <div class="advice">
      <label>
        Your guess at their Will <TextInput type="number" value={will} onText={setWill} />
      </label>
      {odds && (
        <p>
          <strong>{percent(odds.chance)}</strong> to succeed
          {asList(values.modifiers).length > 0 && ', before the modifiers above'}.{' '}
          <small>This supposes: {odds.assumptions.join(' ')}</small>
        </p>
      )}
    </div>
  );
}

/** Offers include the odds if the viewer may read the defender's sheet. Otherwise the form asks for a guess. */
function Odds({ defender, ...attack }: { action: Query['action']; values: Input; defender: string | null }) {
  return useTable().character(defender)?.trump?.will === undefined ? <GuessedOdds {...attack} /> : null;
}

export const oddsOf = (action: Query['action'], defender: string | null) => (values: Input) => (
  <Odds action={action} values={values} defender={defender} />
);
