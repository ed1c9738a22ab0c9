import type { Character } from '@ledger/client';
import { DescriptionList, SheetSection } from '../components/index.js';
import { FormButton } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';
import { signed } from '../wording.js';
import { RESOURCE_TERMS, Resources } from './resources.js';
import { SavedRolls } from './saved-rolls.js';

/** The parts of a sheet that each table fills in as it likes. An empty part is shown only to someone who can fill it. */
export function OwnNumbers({ of }: { of: Character }) {
  const { plays, may } = useTable();
  const { id, stats = {}, resources = {}, rolls = {} } = of;
  const given = { character: id };
  const mayEdit = plays(id) && may('character.set-stats');
  const shows = (part: object) => mayEdit || Object.keys(part).length > 0;
  const byName = Object.entries(stats).map(
    ([stat, value]) => [`@${stat}`, value < 0 ? signed(value) : value] as const,
  );
  return (
    <>
      {shows(rolls) && (
        <SheetSection
          title="Rolls"
          tools={mayEdit && <FormButton command="character.save-roll" given={given} />}
        >
          <SavedRolls of={of} editable />
        </SheetSection>
      )}
      {shows(resources) && (
        <SheetSection
          title="Resources"
          tools={
            mayEdit && (
              <FormButton
                command="character.set-resource"
                title="New resource"
                given={given}
                upFront={RESOURCE_TERMS}
              />
            )
          }
        >
          <Resources of={of} />
        </SheetSection>
      )}
      {shows(stats) && (
        <SheetSection
          title="Stats"
          tools={mayEdit && <FormButton command="character.set-stats" given={given} />}
        >
          <DescriptionList of={Object.fromEntries(byName)} />
        </SheetSection>
      )}
    </>
  );
}
