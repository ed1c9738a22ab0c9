import { Ask } from '../forms/buttons.js';
import { isInput, textIn } from '../forms/schema.js';
import { useTable } from '../ledger/table.js';
import { Facts, Panel } from '../parts/panel.js';
import { labelOf, listed } from '../wording.js';
import { Members } from './members.js';

const REAL_DICE: Readonly<Record<string, string>> = { off: 'Nobody', gm: 'The GM', all: 'Everyone' };

const valueText = (value: unknown) =>
  typeof value === 'boolean' ? (value ? 'Yes' : 'No') : labelOf(textIn(value) || 'none');

export function TableTab() {
  const { rulesets, settings } = useTable().campaign;
  const houseRules = Object.entries(settings).filter(([game]) => rulesets.includes(game));
  return (
    <>
      <Members />
      <Panel title="House rules" tools={<Ask command="campaign.configure" />}>
        <Facts
          of={{
            'Rules in play': listed(rulesets.map(labelOf)) || 'Dice and hit points',
            'May enter real dice': REAL_DICE[textIn(settings.tableDice)],
          }}
        />
        {houseRules.map(([game, rules]) => (
          <section key={game} class="sheet-part">
            <h3>{labelOf(game)}</h3>
            {isInput(rules) && (
              <Facts
                of={Object.fromEntries(
                  Object.entries(rules).map(([name, value]) => [labelOf(name), valueText(value)]),
                )}
              />
            )}
          </section>
        ))}
      </Panel>
    </>
  );
}
