import type { Schemas } from '@ledger/client';
import type { Table } from '../ledger/table.js';

export const yetToBid = ({ bidders, bids }: Schemas['DonnerjackAuction']): string[] =>
  bidders.filter((bidder) => !bids.some(({ character }) => character === bidder));

/** Declarations to make and Core actions to rule on. A GM is not pressed to declare for every god offstage. */
export function tickWaits({ donnerjack, answersFor, isGm }: Table): number {
  const tick = donnerjack?.tick;
  if (!tick?.conflict) return 0;
  if (isGm) return tick.declarations.filter(({ ruling }) => ruling === 'awaited').length;
  return tick.undeclared.filter(({ by }) => answersFor(by.aion)).length;
}

export function donnerjackWaits(table: Table): number {
  const { auctions = [], favors = [] } = table.donnerjack ?? {};
  const debts = table.isGm ? favors.filter(({ creditor }) => creditor === null) : [];
  return tickWaits(table) + debts.length + auctions.flatMap(yetToBid).filter(table.answersFor).length;
}
