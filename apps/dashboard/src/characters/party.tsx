import { CharacterName, Dialog } from '../components/index.js';
import { useActions } from '../forms/actions.js';
import { isolate } from '../isolate.js';
import { useTable } from '../ledger/table.js';
import { HitPointBar } from './hit-point-bar.js';
import { HitPointControls } from './hit-point-controls.js';

/** Everyone's hit points at a glance, so that a fight needs no change of tab. */
export function Party() {
  const { cast, plays, may } = useTable();
  const { show, close } = useActions();
  const living = cast.filter(({ hitPoints }) => hitPoints);
  if (living.length === 0) return null;
  return (
    <ul class="party" aria-label="Hit points" tabIndex={0}>
      {living.map((one) => (
        <li key={one.id}>
          <button
            disabled={!plays(one.id) || !may('character.damage')}
            onClick={() =>
              show(
                <Dialog title={`${isolate(one.name)}’s hit points`}>
                  <HitPointControls of={one} onSent={close} />
                </Dialog>,
              )
            }
          >
            <CharacterName id={one.id} />
            <HitPointBar of={one} />
          </button>
        </li>
      ))}
    </ul>
  );
}
