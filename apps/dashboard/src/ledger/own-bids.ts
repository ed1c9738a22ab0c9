import type { Entry } from '@ledger/client';
import { storedJson } from '../storage.js';
import type { Action } from './bearing.js';

// The server shows a sealed bid to nobody, since a GM also holds the players' keys. So the bidder's browser stores it.

const MOST_REMEMBERED = 100;

interface OwnBid {
  readonly entry: number;
  /** After a restore another bid may have the same entry's number, but not its hash. */
  readonly hash: string;
  readonly amount: number;
  readonly seedsFirst: boolean;
}

const bidsIn = (campaign: string) => storedJson<readonly OwnBid[]>(`bids.${campaign}`);

/** Stores a command if it is a bid, and says whether it was. */
export function rememberBid(campaign: string, { command, input }: Action, { seq, hash }: Entry): boolean {
  if (command !== 'donnerjack.bid') return false;
  const bids = bidsIn(campaign);
  const bid = { entry: seq, hash, amount: Number(input.amount), seedsFirst: input.seedsFirst === true };
  bids.set([bid, ...(bids.get() ?? [])].slice(0, MOST_REMEMBERED));
  return true;
}

export const rememberedBid = (campaign: string, entry: number): OwnBid | undefined =>
  bidsIn(campaign)
    .get()
    ?.find((bid) => bid.entry === entry);

export const forgetBids = (campaign: string): void => bidsIn(campaign).set(undefined);
