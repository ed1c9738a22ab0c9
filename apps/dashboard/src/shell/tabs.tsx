import type { ComponentChildren } from 'preact';
import { CharactersTab } from '../characters/characters-tab.js';
import { ChronicleTab } from '../chronicle/chronicle-tab.js';
import { DonnerjackTab } from '../donnerjack/donnerjack-tab.js';
import { EthnisTab } from '../ethnis/ethnis-tab.js';
import { JournalTab } from '../journal/journal-tab.js';
import type { Table } from '../ledger/index.js';
import { OutsideTab } from '../outside/outside-tab.js';
import { TableTab } from '../table/table-tab.js';
import { TrumpTab } from '../trump/trump-tab.js';

interface Tab {
  /** An outside game may have any title, even another tab's, so tabs are told apart by this. */
  readonly id: string;
  readonly name: string;
  readonly page: ComponentChildren;
  /** The game that it is for, as `rulesets` names it. */
  readonly game?: string | undefined;
  /** How many things in the tab wait for this viewer to act. */
  readonly toDoCount?: number;
}

export function listTabs(table: Table): Tab[] {
  const count = (ruleset: string | null) => table.awaited.filter((one) => one.ruleset === ruleset).length;
  const plain = (name: string, page: ComponentChildren): Tab => ({ id: name, name, page });
  const ofGame = (game: string, page: ComponentChildren): Tab => ({
    ...plain(table.gameTitle(game), page),
    game,
    toDoCount: count(game),
  });
  // A game that only adds a house rule to another has nothing to put in a tab.
  const outside = table.outsideInPlay.filter(
    ({ name, views, sheet }) =>
      views.length > 0 ||
      sheet !== null ||
      count(name) > 0 ||
      table.commands.some(({ ruleset }) => ruleset === name),
  );
  return [
    { ...plain('Characters', <CharactersTab />), toDoCount: count(null) },
    table.trump && ofGame('trump', <TrumpTab />),
    table.donnerjack && ofGame('donnerjack', <DonnerjackTab />),
    table.ethnis && ofGame('ethnis', <EthnisTab />),
    ...outside.map((one) => ({
      ...ofGame(one.name, <OutsideTab game={one} />),
      id: `outside ${one.name}`,
      game: one.readModel ? undefined : one.name,
    })),
    plain('Journal', <JournalTab />),
    plain('Chronicle', <ChronicleTab />),
    plain('Table', <TableTab />),
  ].filter((tab) => tab !== undefined);
}

/** The id of the tab to open first: the game's, if the campaign has characters, just one game and no fight. */
export function firstTab(table: Table): string {
  const [game, another] = listTabs(table).filter((tab) => tab.game !== undefined);
  return game && !another && table.cast.length > 0 && !table.encounter.active ? game.id : 'Characters';
}
