import { Menu } from '../components/index.js';
import { FormButton } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';

/** The most that one command takes. */
export const MOST_AT_ONCE = 100;

/** The GM's actions on many characters, each of which is one entry. */
export function ActionsOnSeveral() {
  const { cast, encounter, may } = useTable();
  if (!may('encounter.start') || cast.length === 0) return null;
  const idsOf = (some: typeof cast) => ({ characters: some.slice(0, MOST_AT_ONCE).map(({ id }) => id) });
  const [nobody, party] = [idsOf([]), idsOf(cast.filter(({ kind }) => kind === 'pc'))];
  return (
    <>
      {!encounter.active && <FormButton command="encounter.start" start={idsOf(cast)} />}
      <Menu label="Several at once" face="Several at once…">
        <FormButton command="character.damage" title="Damage several" start={nobody} />
        <FormButton command="character.heal" title="Heal several" start={nobody} />
        <FormButton
          command="character.grant-temporary-hit-points"
          title="Grant several temporary hit points"
          start={nobody}
        />
        <FormButton command="character.add-condition" title="Add a condition to several" start={nobody} />
        <FormButton
          command="character.remove-condition"
          title="Remove a condition from several"
          start={nobody}
        />
        <FormButton command="character.award-xp" title="Share out XP" start={{ ...party, split: true }} />
        <FormButton command="character.rest" title="Rest the party" start={party} />
      </Menu>
    </>
  );
}
