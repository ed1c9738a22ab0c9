import type { DescribedRuleSet, OfferedCommand } from '@ledger/client';
import { labelOf } from '../wording.js';

/** What people call a game. One that comes with the server goes by its name. */
export const gameTitle = (outside: readonly DescribedRuleSet[], game: string): string =>
  outside.find(({ name }) => name === game)?.title ?? labelOf(game);

interface Part {
  readonly properties?: Readonly<Record<string, Part>>;
  readonly items?: Part;
}

/** Gives the form of `campaign.configure` the titles of outside games, where its schema has only their names. */
export function withGameTitles(
  command: OfferedCommand,
  outside: readonly DescribedRuleSet[],
): OfferedCommand {
  const { properties = {} }: Part = command.schema;
  const { rulesets, settings } = properties;
  if (command.name !== 'campaign.configure' || outside.length === 0) return command;
  const optionTitles = new Map(outside.map(({ name, title }) => [name, title]));
  // A table that plays an outside game seldom plays ours too, so its house rules come first.
  const rank = ([name, field]: [string, object]) =>
    Number('properties' in field && !outside.some((game) => game.name === name));
  const houseRules = Object.entries(settings?.properties ?? {}).map(([name, field]): [string, object] => {
    const title = optionTitles.get(name);
    return [name, title === undefined ? field : { ...field, title, description: `House rules for ${title}` }];
  });
  const titled = {
    rulesets: { ...rulesets, items: { ...rulesets?.items, optionTitles } },
    settings: { ...settings, properties: Object.fromEntries(houseRules.sort((a, b) => rank(a) - rank(b))) },
  };
  return { ...command, schema: { ...command.schema, properties: { ...properties, ...titled } } };
}
