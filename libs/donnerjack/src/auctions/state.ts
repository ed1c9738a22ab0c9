import { type Keyed, lookup, refuse, slice, type World } from '@ledger/rulebook';
import type { Persona } from '../personae/state.js';

export interface Bid {
  readonly character: string;
  /** The member who sent it, and who alone may read it until the close. */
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

/** The open ones. */
export const auctions = slice<Keyed<Auction>>('donnerjack.auctions', {});

export const findAuction = (world: World, id: string): Auction | undefined => lookup(auctions.of(world), id);

export function openAuctionOf(world: World, id: string): Auction {
  return (
    findAuction(world, id) ??
    refuse('no-auction', `No auction "${id}" is open: it has closed, been cancelled or never begun.`)
  );
}

export const auctionOn = (world: World, lot: string): Auction | undefined =>
  Object.values(auctions.of(world)).find(({ persona }) => persona === lot);

export function checkNotAtAuction(world: World, { id, name }: Persona): void {
  const auction = auctionOn(world, id);
  if (auction)
    refuse('persona-at-auction', `${name} is up for auction in "${auction.id}". Close or cancel that.`);
}

/** Each bidder's last bid, in the order of the bidders. */
export const standingBids = ({ bidders, bids }: Auction): Bid[] =>
  bidders.flatMap((bidder) => bids.findLast(({ character }) => character === bidder) ?? []);
