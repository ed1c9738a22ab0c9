import { IdMap, idMapSlice, refuse, type State } from '@ledger/rules';
import type { Persona } from '../personae/state.js';

export const REFUSALS = ['no-auction', 'persona-at-auction'] as const;

export interface Bid {
  readonly character: string;
  /** The member who sent it. */
  readonly by: string;
  readonly amount: number;
  readonly seedsFirst: boolean;
  readonly seq: number;
}

export interface Auction {
  readonly id: string;
  readonly persona: string;
  readonly name: string;
  readonly bidders: readonly string[];
  /** In the order sent, replaced ones too: the close discloses them all. */
  readonly bids: readonly Bid[];
}

/** Only open auctions are kept. */
export const auctions = idMapSlice(
  'donnerjack.auctions',
  IdMap.empty({ persona: ({ persona }: Auction) => persona }),
);

export const findAuction = auctions.find;

export function openAuctionOf(state: State, id: string): Auction {
  return (
    findAuction(state, id) ??
    refuse('no-auction', 'That auction is not open: it has closed, been cancelled or never begun.')
  );
}

export const auctionOn = (state: State, lot: string): Auction | undefined =>
  auctions.of(state).where('persona', lot)[0];

export function checkNotAtAuction(state: State, { id, name }: Persona): void {
  if (auctionOn(state, id))
    refuse('persona-at-auction', `${name} is up for auction. Close or cancel that first.`);
}

/** Each bidder's last bid, in the order of the bidders. */
export const standingBids = ({ bidders, bids }: Auction): Bid[] =>
  bidders.flatMap((bidder) => bids.findLast(({ character }) => character === bidder) ?? []);
