import {
  CharacterId,
  collection,
  ending,
  Id,
  memberOnly,
  Seq,
  sortedById,
  type State,
  z,
} from '@ledger/rules';
import { isSeenToBeOut } from '../aions/down.js';
import { isInPlay } from '../aions/state.js';
import { auctionCancelled, auctionClosed, Verdict } from './events.js';
import { type Auction, auctions, type Bid, openAuctionOf, standingBids } from './state.js';

export const REFUSALS = ['unknown-auction'] as const;

const STATUSES = ['open', 'closed', 'cancelled'] as const;

interface ListedAuction extends Auction {
  /** The bidders who were dead or retired at its end, or are now if it is open; and those whose bids did not count. */
  readonly outOfPlay: readonly string[];
  readonly status: (typeof STATUSES)[number];
  readonly verdict?: Verdict;
}

function withStatus(state: State, id: string, status: ListedAuction['status']): ListedAuction {
  const auction = openAuctionOf(state, id);
  return { ...auction, status, outOfPlay: auction.bidders.filter((bidder) => !isInPlay(state, bidder)) };
}

const sealed = 'Left out until the auction ends, even for the member who sent it';

const BidView = z
  .strictObject({
    character: CharacterId,
    by: Id.describe('The member who sent it'),
    entry: Seq.describe('The entry that sent it'),
    amount: z.int().optional().describe(sealed),
    seedsFirst: z.boolean().optional().describe(sealed),
    sealed: z.boolean().describe('false once it has been shown to everyone, which no undo takes back'),
    void: z.boolean().describe('Whether it does not count because its god has died, retired or gone down'),
  })
  .meta({ id: 'DonnerjackBid' });

export const auctionsView = collection({
  path: 'auctions',
  noun: 'auction',
  summary: 'Auctions of lost Personae',
  shape: z
    .strictObject({
      id: Id,
      persona: Id,
      name: z.string().describe("The Persona's"),
      status: z.enum(STATUSES),
      bidders: z.array(CharacterId),
      bids: z.array(BidView).describe("Each bidder's last"),
      replacedBids: z.array(BidView).describe('Earlier bids, and those of gods who may no longer bid'),
      ...Verdict.shape,
      outcome: Verdict.shape.outcome.nullable(),
    })
    .meta({ id: 'DonnerjackAuction' }),
  current: (state) => sortedById(auctions.of(state).values()).map(({ id }) => withStatus(state, id, 'open')),
  endings: [
    ending(auctionClosed, ({ auction, outcome, winner, price, runnerUp, bids }, before): ListedAuction => {
      const closed = withStatus(before, auction, 'closed');
      const uncounted = standingBids(closed)
        .filter(({ character, amount }) => amount > 0 && !bids.some((one) => one.character === character))
        .map(({ character }) => character);
      const verdict = { outcome, winner, price, runnerUp };
      return { ...closed, outOfPlay: [...closed.outOfPlay, ...uncounted], verdict };
    }),
    ending(auctionCancelled, ({ auction }, before) => withStatus(before, auction, 'cancelled')),
  ],
  show(auction, context) {
    const { id, persona, name, status, bidders, verdict } = auction;
    const standing = standingBids(auction);
    const shown = ({ character, by, amount, seedsFirst, seq }: Bid) => ({
      character,
      by,
      entry: seq,
      sealed: !context.isDisclosed(seq),
      void: auction.outOfPlay.includes(character) || (status === 'open' && isSeenToBeOut(context, character)),
      ...(context.sees(memberOnly(by), seq) && { amount, seedsFirst }),
    });
    return {
      id,
      persona,
      name,
      status,
      bidders,
      bids: standing.map(shown),
      replacedBids: auction.bids.filter((bid) => !standing.includes(bid)).map(shown),
      ...(verdict ?? { outcome: null, winner: null, price: null, runnerUp: null }),
    };
  },
});
