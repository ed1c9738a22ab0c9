import type { FunctionComponent } from 'preact';
import { CharactersTab } from '../characters/characters-tab.js';
import { ChronicleTab } from '../chronicle/chronicle-tab.js';
import { DonnerjackTab } from '../donnerjack/donnerjack-tab.js';
import { EthnisTab } from '../ethnis/ethnis-tab.js';
import { JournalTab } from '../journal/journal-tab.js';
import { isGame, type Table } from '../ledger/index.js';
import { TableTab } from '../table/table-tab.js';
import { TrumpTab } from '../trump/trump-tab.js';

interface Tab {
  readonly name: string;
  readonly Page: FunctionComponent;
  /** How many things in the tab wait for this viewer to act. */
  readonly toDoCount?: number;
}

export function listTabs(table: Table): Tab[] {
  const count = (ruleset: string | null) => table.awaited.filter((one) => one.ruleset === ruleset).length;
  return [
    { name: 'Characters', Page: CharactersTab, toDoCount: count(null) },
    table.trump && { name: 'Trump', Page: TrumpTab, toDoCount: count('trump') },
    table.donnerjack && { name: 'Donnerjack', Page: DonnerjackTab, toDoCount: count('donnerjack') },
    table.ethnis && { name: 'Ethnis', Page: EthnisTab, toDoCount: count('ethnis') },
    { name: 'Journal', Page: JournalTab },
    { name: 'Chronicle', Page: ChronicleTab },
    { name: 'Table', Page: TableTab },
  ].filter((tab) => tab !== undefined);
}

/** The tab to open first: the game's, if the campaign has characters, just one game and no fight. */
export function firstTab(table: Table): string {
  const [game, another] = listTabs(table).filter(({ name }) => isGame(name.toLowerCase()));
  return game && !another && table.cast.length > 0 && !table.encounter.active ? game.name : 'Characters';
}
