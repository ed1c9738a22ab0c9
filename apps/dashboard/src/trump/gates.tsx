import { CharacterName, Panel } from '../components/index.js';
import { SendButton } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';

/** The gates that others hold open, and have shown to the viewer's characters. */
export function Gates() {
  const { cast, nameOf } = useTable();
  const shown = cast.flatMap(
    ({ id, trump }) => trump?.gates?.map((gate) => ({ character: id, ...gate })) ?? [],
  );
  if (shown.length === 0) return null;
  return (
    <Panel title="Open gates">
      <ul class="rows">
        {shown.map(({ character, contact, to }) => (
          <li key={`${character} ${contact}`}>
            <p class="grow sentence">
              <CharacterName id={character} /> stands at a gate to <CharacterName id={to} />
            </p>
            <SendButton command="trump.step-through" input={{ character, contact, to }}>
              Step through to {nameOf(to)}
            </SendButton>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
