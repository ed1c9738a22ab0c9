import type { Schemas } from '@ledger/client';
import { CharacterName } from '../components/index.js';
import { FormButton, SendButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { isolate, labelOf } from '../wording.js';
import { Factors } from './obstacles.js';

type Open = Schemas['EthnisPending'];

export function Pending({ pending }: { pending: readonly Open[] }) {
  const { plays, awaits: isAwaited, nameOf } = useTable();
  return (
    <ul class="rows" aria-label="Open Checks and Saves">
      {pending.map((one) => {
        const { id, kind, character, awaits, skill, value, against, description } = one;
        const given = { character, pending: id };
        return (
          <li key={id}>
            <span class="grow">
              <CharacterName id={character} />
              {awaits === 'card'
                ? ` is Targeted by ${against ? nameOf(against) : 'something unseen'}, and may Save`
                : ` makes ${value ?? ''} on a ${labelOf(kind)} of ${isolate(skill ?? '')}, and waits for ${awaits === 'save' ? `${nameOf(against)}’s Save` : 'the Target'}`}
              {description && <em class="quiet"> “{isolate(description)}”</em>}
            </span>
            <Factors of={one} />
            {awaits === 'card' && plays(character) && (
              <>
                <FormButton command="ethnis.save" given={given} primary={isAwaited('ethnis.save', given)} />
                <SendButton command="ethnis.decline-save" input={given} />
              </>
            )}
            {awaits === 'target' && (
              <FormButton command="ethnis.resolve" given={given} title="Set the Target" primary />
            )}
            <SendButton command="ethnis.cancel-pending" input={given}>
              Cancel
            </SendButton>
          </li>
        );
      })}
    </ul>
  );
}
