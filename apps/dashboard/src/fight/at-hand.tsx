import { Resources } from '../characters/resources.js';
import { SavedRolls } from '../characters/saved-rolls.js';
import { SheetSection } from '../components/index.js';
import { isolate } from '../isolate.js';
import { useTable } from '../ledger/table.js';

/** The rolls and resources that the viewer needs in a fight, so that they need not scroll to a sheet. */
export function AtHand() {
  const { encounter, character, plays, isGm, may } = useTable();
  const own = encounter.order.map((one) => one.character).filter(plays);
  const acting = character(plays(encounter.turn) || isGm ? encounter.turn : own[0]);
  if (!acting || !may('dice.roll') || Object.keys({ ...acting.rolls, ...acting.resources }).length === 0)
    return null;
  return (
    <SheetSection key={acting.id} title={`At hand for ${isolate(acting.name)}`}>
      <SavedRolls of={acting} />
      <Resources of={acting} />
    </SheetSection>
  );
}
