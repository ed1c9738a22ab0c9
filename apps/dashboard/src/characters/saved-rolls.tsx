import type { Character } from '@ledger/client';
import { useState } from 'preact/hooks';
import { AS_TYPED, Menu, TextInput } from '../components/index.js';
import { secretRollChoices } from '../feed/roll-choices.js';
import { FormButton, SendButton, useActions } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { isolate } from '../wording.js';

const EDGES = { adv: 'Advantage', dis: 'Disadvantage' };

/** A button for each saved roll. Advantage or a bonus holds for the next roll only. */
export function SavedRolls({ of, editable }: { of: Character; editable?: boolean }) {
  const { id: character, rolls = {}, retired } = of;
  const table = useTable();
  const { plays, may } = table;
  const { send, report } = useActions();
  const [edge, setEdge] = useState<string>();
  const [bonus, setBonus] = useState('');
  const mayRoll = plays(character) && may('dice.roll') && !retired;
  if (Object.keys(rolls).length === 0) return null;

  function roll(saved: string): void {
    const signedBonus = bonus.trim().replace(/^(?=[\d@]|d\d)/i, '+');
    const formula = [edge, signedBonus].filter(Boolean).join(' ') || undefined;
    const { visibility, to } = secretRollChoices(table);
    // They are cleared at once, since the next tap may come before the answer.
    setEdge(undefined);
    setBonus('');
    send('dice.roll', { character, saved, formula, visibility, to }).catch((error: unknown) => {
      setEdge((since) => since ?? edge);
      setBonus((since) => since || bonus);
      report(error);
    });
  }
  return (
    <>
      <ul class="saved-rolls">
        {Object.entries(rolls).map(([key, { name, formula }]) => (
          <li key={key}>
            <button disabled={!mayRoll} onClick={() => roll(key)}>
              <span class="visually-hidden">Roll</span> <bdi>{name}</bdi> <small>{formula}</small>
            </button>
            {editable && mayRoll && (
              <Menu label={`More for the roll ${isolate(name)}`}>
                <FormButton
                  command="character.save-roll"
                  title={`Change ${isolate(name)}`}
                  given={{ character, name, create: false }}
                  start={{ formula }}
                >
                  Change
                </FormButton>
                <FormButton
                  command="character.rename-roll"
                  title={`Rename ${isolate(name)}`}
                  given={{ character, name }}
                  start={{ to: name }}
                >
                  Rename
                </FormButton>
                <SendButton command="character.save-roll" input={{ character, name, formula: null }}>
                  Remove
                </SendButton>
              </Menu>
            )}
          </li>
        ))}
      </ul>
      {mayRoll && (
        <div class="chips next-roll" role="group" aria-label="For the next roll">
          {Object.entries(EDGES).map(([word, text]) => (
            <button
              key={word}
              aria-pressed={edge === word}
              onClick={() => setEdge(edge === word ? undefined : word)}
            >
              {text}
            </button>
          ))}
          <TextInput
            aria-label="Bonus for the next roll"
            placeholder="+1d4"
            {...AS_TYPED}
            value={bonus}
            onText={setBonus}
          />
        </div>
      )}
    </>
  );
}
