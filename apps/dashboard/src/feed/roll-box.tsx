import { useState } from 'preact/hooks';
import { AS_TYPED, ErrorMessage, onSubmit, Select, TextInput } from '../components/index.js';
import { describeFailure, FormButton, useActions } from '../forms/index.js';
import { isProblem, useTable } from '../ledger/index.js';
import { RollAudience } from './audience.js';
import { useRollChoices, type Visibility } from './roll-choices.js';

const DICE = [4, 6, 8, 10, 12, 20, 100];

/** An option that starts so whispers to the member whose id follows. */
const WHISPER = 'to:';

export function RollBox() {
  const {
    cast,
    character: characterWithId,
    nameOf,
    plays,
    isGm,
    may,
    you,
    activeMembers,
    memberName,
  } = useTable();
  const { send } = useActions();
  const { who, visibility, to, choose, keep } = useRollChoices();
  const [formula, setFormula] = useState('');
  const [error, setError] = useState<unknown>();
  if (!may('dice.roll')) return null;

  const own = cast.filter(({ id }) => plays(id));
  const character = characterWithId(who);
  const isHidden = character?.open === false;

  const listeners = activeMembers
    .filter(({ id, role }) => role === 'player' && id !== you.id)
    .map(({ id }) => id);
  const chooseWhoSees = (value: string) =>
    choose(
      value.startsWith(WHISPER)
        ? { visibility: 'private', to: value.slice(WHISPER.length) }
        : { visibility: (value || undefined) as Visibility | undefined, to: undefined },
    );

  const roll = (dice: string) => {
    setError(undefined);
    if (who) keep(who);
    send('dice.roll', { formula: dice, character: who || undefined, visibility, to }).catch(setError);
  };
  // A secret choice holds for whoever rolls next. Overriding a hidden sheet holds for that one character.
  const pick = (id: string) =>
    choose({ character: id, visibility: visibility === 'public' ? undefined : visibility });
  const invalid = isProblem(error) && error.problem.errors?.[0];
  return (
    <form class="roll-box" aria-label="Roll dice" onSubmit={onSubmit(() => roll(formula.trim() || '1d20'))}>
      <div class="joined">
        <TextInput
          aria-label="Dice formula"
          placeholder="1d20+5, 4d6kh3, 2d6 # why"
          {...AS_TYPED}
          spellcheck={false}
          value={formula}
          onText={setFormula}
        />
        <button class="primary">Roll</button>
      </div>
      <div class="quick-dice">
        {DICE.map((sides) => (
          <button
            key={sides}
            type="button"
            aria-label={`Roll a d${sides}`}
            onClick={() => roll(`1d${sides}`)}
          >
            d{sides}
          </button>
        ))}
      </div>
      <div class="joined">
        <Select aria-label="Who rolls" blank="For the table" options={own} value={who} onChange={pick}>
          {who && !own.some(({ id }) => id === who) && (
            <option value={who}>
              {nameOf(who)} ({character?.retired === false ? 'no longer yours' : 'out of play'})
            </option>
          )}
        </Select>
        <Select
          aria-label="Who sees the roll"
          value={to ? WHISPER + to.join() : visibility === 'public' && !isHidden ? '' : (visibility ?? '')}
          onChange={chooseWhoSees}
        >
          <option value="">{isHidden ? 'Like the sheet' : 'In the open'}</option>
          {isHidden && <option value="public">In the open</option>}
          {!isGm && <option value="private">Me and the GM</option>}
          <option value="blind">The GM only</option>
          {[...new Set([...listeners, ...(to ?? [])])].map((id) => (
            <option key={id} value={WHISPER + id}>
              Whisper to {memberName(id)}
            </option>
          ))}
        </Select>
      </div>
      <div class="joined">
        <RollAudience character={who} visibility={visibility} to={to} formula={formula} />
        <FormButton command="note.add">Note</FormButton>
      </div>
      {error !== undefined && (
        <ErrorMessage text={invalid ? `That ${invalid.field} ${invalid.message}` : describeFailure(error)} />
      )}
    </form>
  );
}
