import type { FunctionComponent } from 'preact';
import { CharactersTab } from '../characters/characters-tab.js';
import { ChronicleTab } from '../chronicle/chronicle-tab.js';
import { DonnerjackTab } from '../donnerjack/donnerjack-tab.js';
import { donnerjackWaits } from '../donnerjack/waits.js';
import { EthnisTab } from '../ethnis/ethnis-tab.js';
import { ethnisWaits } from '../ethnis/waits.js';
import type { Table } from '../ledger/table.js';
import { TableTab } from '../table/table-tab.js';
import { TrumpTab } from '../trump/trump-tab.js';
import { trumpWaits } from '../trump/waits.js';

export interface Tab {
  readonly name: string;
  readonly Page: FunctionComponent;
  /** How many things there wait for this viewer. */
  readonly waiting?: number;
}

export function tabsOf(table: Table): Tab[] {
  const live = (waits: (table: Table) => number) => (table.at === undefined ? waits(table) : 0);
  return [
    { name: 'Characters', Page: CharactersTab },
    table.trump && { name: 'Trump', Page: TrumpTab, waiting: live(trumpWaits) },
    table.donnerjack && { name: 'Donnerjack', Page: DonnerjackTab, waiting: live(donnerjackWaits) },
    table.ethnis && { name: 'Ethnis', Page: EthnisTab, waiting: live(ethnisWaits) },
    { name: 'Chronicle', Page: ChronicleTab },
    { name: 'Table', Page: TableTab },
  ].filter((tab) => tab !== undefined);
}

/** A campaign under way opens on its game, if it has just one. */
export function firstTab(table: Table): string {
  const games = tabsOf(table).filter(({ waiting }) => waiting !== undefined);
  return (table.cast.length > 0 && games.length === 1 ? games[0]?.name : undefined) ?? 'Characters';
}
