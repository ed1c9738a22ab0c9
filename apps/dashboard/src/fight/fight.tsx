import type { ComponentChildren } from 'preact';
import { CharacterName, Menu, Panel } from '../components/index.js';
import { FormButton, SendButton } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';

/** The order of the fight and whose turn it is, while there is one. */
export function Fight({ children }: { children?: ComponentChildren }) {
  const table = useTable();
  const { encounter, nameOf, may } = table;
  const { round, turn, order } = encounter;
  if (turn === null) return null;
  const tools = (
    <>
      <SendButton command="encounter.next-turn" input={{ character: turn }} primary />
      {may('encounter.end') && (
        <Menu label="More for the fight">
          <FormButton command="encounter.join" />
          <FormButton command="encounter.leave" />
          <SendButton command="encounter.end" input={{}} />
        </Menu>
      )}
    </>
  );
  return (
    <Panel title="The fight" tools={tools} urgent={table.awaits('encounter.next-turn')}>
      <p aria-live="polite">
        Round {round}: <strong>{nameOf(turn)}’s turn</strong>
      </p>
      <ol class="initiative" aria-label="Order of turns">
        {order.map(({ character, initiative }, place) => (
          <li key={character} aria-current={character === turn}>
            <CharacterName id={character} />
            {initiative !== undefined && <small title="Initiative">{initiative}</small>}
            {may('encounter.reorder') && <PlaceMenu character={character} place={place} />}
          </li>
        ))}
      </ol>
      {children}
    </Panel>
  );
}

function PlaceMenu({ character, place }: { character: string; place: number }) {
  const { encounter, nameOf } = useTable();
  const others = encounter.order.map((one) => one.character).toSpliced(place, 1);
  const moveTo = (index: number, text: string) =>
    index >= 0 &&
    index <= others.length && (
      <SendButton command="encounter.reorder" input={{ order: others.toSpliced(index, 0, character) }}>
        {text}
      </SendButton>
    );
  return (
    <Menu label={`${nameOf(character)}’s place`}>
      {moveTo(place - 1, 'Go earlier')}
      {moveTo(place + 1, 'Go later')}
      <SendButton command="encounter.leave" input={{ character }} />
    </Menu>
  );
}
