import { CharacterName } from '../components/index.js';
import { SendButton } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';
import { durationText } from './wording.js';

/** The time that artists have spent on their cards, and that the GM has yet to pass on the game clock. */
export function PaintingTime() {
  const { cast } = useTable();
  return (
    <ul class="rows">
      {cast.map(({ id, trump }) => {
        const seconds = trump?.paintingSeconds ?? 0;
        return (
          seconds > 0 && (
            <li key={id}>
              <p class="grow sentence">
                <CharacterName id={id} /> has painted for {durationText(seconds)} more than the clock shows.
              </p>
              <SendButton command="clock.advance" input={{ minutes: Math.ceil(seconds / 60) }}>
                Pass {durationText(seconds)}
              </SendButton>
            </li>
          )
        );
      })}
    </ul>
  );
}
