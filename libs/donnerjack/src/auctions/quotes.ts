import { type CommandContext, counted, listed } from '@ledger/rules';
import { isOut } from '../aions/down.js';
import { nameOf } from '../aions/state.js';
import { type BidTerms, meansText, paymentOf } from './payment.js';
import { type Auction, standingBids } from './state.js';

// The prices and warnings for bidding and for ending an auction. None depends on the amount of another's bid.

export function quoteBid(context: CommandContext, bid: BidTerms): void {
  if (bid.amount === 0) return;
  const payment = paymentOf(context.state, bid);
  const price = [
    payment.owed < bid.amount ? meansText(payment) : [],
    payment.owed > 0 ? `a debt of ${counted(payment.owed, 'point')}` : [],
  ].flat();
  context.quote('cost', `if it wins, ${price.join(', and ')}`);
  if (payment.hoard < bid.amount)
    context.quote(
      'warning',
      `${bid.amount} is more than ${nameOf(context.state, bid.character)}'s hoard of ${payment.hoard}`,
    );
}

export function warnOfMissingBids(context: CommandContext, { bidders, bids }: Auction): void {
  const { state } = context;
  const sent = new Set(bids.map(({ character }) => character));
  const missing = bidders.filter((bidder) => !sent.has(bidder) && !isOut(context, bidder));
  if (missing.length > 0)
    context.quote(
      'warning',
      `There is no bid yet from ${listed(missing.map((bidder) => nameOf(state, bidder)))}`,
    );
}

export function warnOfVoidBids(context: CommandContext, auction: Auction): void {
  for (const { character } of standingBids(auction))
    if (isOut(context, character))
      context.quote('warning', `${nameOf(context.state, character)} cannot act, so their bid will not count`);
}

export function warnOfUnsealing(context: CommandContext, { name, bids }: Auction): void {
  if (bids.length > 0)
    context.quote('warning', `Every bid for ${name} will be shown, and no undo hides them again`);
}
