import { DescriptionList, Panel } from '../components/index.js';
import { asText, FormButton, isInput } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { labelOf, listed, REAL_DICE } from '../wording.js';
import { Ending } from './ending.js';
import { ExtraKeys } from './extra-keys.js';
import { Members } from './members.js';
import { Webhooks } from './webhooks.js';

/** This house rule applies only to entries made under earlier rules versions, so it is not listed. */
const OF_OLD_ENTRIES = 'hideFalseFaces';

const valueText = (value: unknown) =>
  typeof value === 'boolean' ? (value ? 'Yes' : 'No') : labelOf(asText(value) || 'none');

export function TableTab() {
  const { campaign, managesKeys, managesTable } = useTable();
  const { rulesets, settings } = campaign;
  const houseRules = Object.entries(settings).filter(([game]) => rulesets.includes(game));
  return (
    <>
      <Members />
      <Panel title="House rules" tools={<FormButton command="campaign.configure" />}>
        <DescriptionList
          of={{
            'Rules in play': listed(rulesets.map(labelOf)) || 'Dice and hit points',
            'Who may enter real dice': REAL_DICE[asText(settings.tableDice)],
            'Dice dialect': valueText(settings.diceDialect),
            'Lowest hit points': asText(settings.hitPointFloor) || 'No floor',
            'A long rest heals': valueText(settings.longRestHeals),
            'XP for each level': valueText(settings.levelTable),
          }}
        />
        {houseRules.map(([game, rules]) => (
          <section key={game} class="sheet-section">
            <h3>{labelOf(game)}</h3>
            {isInput(rules) && (
              <DescriptionList
                of={Object.fromEntries(
                  Object.entries(rules)
                    .filter(([name]) => name !== OF_OLD_ENTRIES)
                    .map(([name, value]) => [labelOf(name), valueText(value)]),
                )}
              />
            )}
          </section>
        ))}
      </Panel>
      {managesKeys && <ExtraKeys />}
      {managesTable && managesKeys && <Webhooks />}
      <Ending />
    </>
  );
}
