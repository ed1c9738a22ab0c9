import type { Offer } from '@ledger/client';
import { useId } from 'preact/hooks';
import { TextField } from '../components/index.js';
import { labelOf } from '../wording.js';
import type { ControlProps } from './controls.js';
import type { Pair } from './form-values.js';
import { listIn, textIn } from './schema.js';

/** A box for each roll whose faces the viewer may enter. */
export function RealDice({ dice, value, onChange }: ControlProps & Pick<Offer, 'dice'>) {
  const id = useId();
  const entered = listIn(value) as readonly Pair[];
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
            value={textIn(entered.find(([name]) => name === purpose)?.[1])}
            onText={(faces) => enter(purpose, faces)}
          />
        ))}
      </div>
      <small id={id}>
        The faces that you threw, such as 6, 3. The server rolls whatever you leave empty.
      </small>
    </fieldset>
  );
}
