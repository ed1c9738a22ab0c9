import { DescriptionList, Panel } from '../components/index.js';
import { asInput, asText, FormButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { type Shape, Shown } from '../outside/shapes.js';
import { FieldList } from '../outside/value.js';
import { labelOf, listed, REAL_DICE } from '../wording.js';
import { Discord } from './discord.js';
import { Ending } from './ending.js';
import { ExtraKeys } from './extra-keys.js';
import { Members } from './members.js';
import { Webhooks } from './webhooks.js';

/** This house rule applies only to entries made under earlier rules versions, so it is not listed. */
const OF_OLD_ENTRIES = 'hideFalseFaces';

const valueText = (value: unknown) =>
  typeof value === 'boolean' ? (value ? 'Yes' : 'No') : labelOf(asText(value) || 'none');

export function TableTab() {
  const { campaign, managesKeys, managesTable, outside, gameTitle } = useTable();
  const { rulesets, settings } = campaign;
  const houseRules = Object.entries(settings).filter(([game]) => rulesets.includes(game));
  return (
    <>
      <Members />
      <Panel title="House rules" tools={<FormButton command="campaign.configure" />}>
        <DescriptionList
          of={{
            'Rules in play': listed(rulesets.map(gameTitle)) || 'Dice and hit points',
            'Who may enter real dice': REAL_DICE[asText(settings.tableDice)],
            'Dice dialect': valueText(settings.diceDialect),
            'Lowest hit points': asText(settings.hitPointFloor) || 'No floor',
            'A long rest heals': valueText(settings.longRestHeals),
            'XP for each level': valueText(settings.levelTable),
          }}
        />
        {houseRules.map(([game, rules]) => (
          <section key={game} class="sheet-section">
            <h3>{gameTitle(game)}</h3>
            <HouseRules rules={rules} shape={outside.find(({ name }) => name === game)?.settings} />
          </section>
        ))}
      </Panel>
      {managesKeys && <Discord />}
      {managesKeys && <ExtraKeys />}
      {managesTable && managesKeys && <Webhooks />}
      <Ending />
    </>
  );
}

/** One game's house rules. An outside game's come with their shape. */
function HouseRules({ rules, shape }: { rules: unknown; shape: Shape | null | undefined }) {
  if (shape) return <FieldList of={new Shown(rules, shape).fields} isPlain />;
  const shown = Object.entries(asInput(rules)).filter(([name]) => name !== OF_OLD_ENTRIES);
  return (
    <DescriptionList
      of={Object.fromEntries(shown.map(([name, value]) => [labelOf(name), valueText(value)]))}
    />
  );
}
