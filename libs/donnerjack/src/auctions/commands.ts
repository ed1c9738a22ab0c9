import {
  characterId,
  characterOf,
  charactersOf,
  command,
  type CommandContext,
  CommandInput,
  controllerOf,
  flag,
  gmAndPlayersOf,
  id,
  listOf,
  memberOf,
  memberOnly,
  newId,
  OptionalField,
  ReasonInput,
  refuse,
  RequiredField,
  theGm,
  Title,
  whole,
} from '@ledger/rules';
import { checkCanAct, isOut } from '../aions/down.js';
import { ensureAion } from '../aions/enrolment.js';
import { livingAion, MAX_POINTS, nameOf, pointsAudience } from '../aions/state.js';
import { auctionId, personaId } from '../choices.js';
import { favorOwed, favorsCashedIn } from '../favors/events.js';
import { checkRoomForFavor, newFavorId, partiesTo } from '../favors/state.js';
import { personaDestroyed, personaTransferred } from '../personae/events.js';
import { personaOf } from '../personae/state.js';
import { favorPartiesTold, noticeForEachPlayer, playersBidsStand, sealedPayments } from '../rule-changes.js';
import {
  auctionCancelled,
  auctionClosed,
  auctionOpened,
  biddersChanged,
  bidPaid,
  bidPlaced,
  bidSealed,
  verdictOn,
} from './events.js';
import { type Payment, paymentOf } from './payment.js';
import { quoteBid, warnOfMissingBids, warnOfUnsealing, warnOfVoidBids } from './quotes.js';
import {
  type Auction,
  auctions,
  type Bid,
  checkNotAtAuction,
  findAuction,
  openAuctionOf,
  standingBids,
} from './state.js';

export const REFUSALS = [
  'not-eligible',
  'persona-not-lost',
  'player-has-bid',
  'too-many-auctions',
  'too-many-bids',
] as const;

const MAX_OPEN_AUCTIONS = 50;
const MAX_BIDDERS = 50;
const MAX_BIDS_EACH = 50;
const FIXED_NOTICES = 4;
/** Keeps the close of an auction within one entry, however many characters the players have. */
const MOST_BLANK_NOTICES = 500;

const bidderIds = listOf(characterId, { min: 1, max: MAX_BIDDERS, unique: true });

const lotOf = ({ id, persona, name }: Auction) => ({ auction: id, persona, name });

function admit(context: CommandContext, bidders: readonly string[]) {
  for (const bidder of bidders) {
    ensureAion(context, bidder);
    livingAion(context.state, bidder);
  }
}

class OpenInput extends ReasonInput {
  @OptionalField(id, 'Derived if left out') id?: string;
  @RequiredField(personaId, 'The lost Persona') persona!: string;
  @RequiredField(bidderIds, 'Who was near, or keeping watch, and so may bid') bidders!: readonly string[];
}

export const openAuction = command({
  name: 'donnerjack.open-auction',
  summary: 'Put a lost Persona up for sealed bids',
  input: OpenInput,
  sender: theGm,
  decide({ id, persona, bidders, reason = null }, context) {
    const lot = personaOf(context.state, persona);
    if (lot.status !== 'lost')
      refuse('persona-not-lost', `${lot.name} is ${lot.status}, and only a lost Persona is auctioned.`);
    checkNotAtAuction(context.state, lot);
    if (auctions.of(context.state).size >= MAX_OPEN_AUCTIONS)
      refuse('too-many-auctions', `At most ${MAX_OPEN_AUCTIONS} auctions are open at once. Close one.`);
    // The close may leave a debt, and must not be refused for it.
    checkRoomForFavor(context);
    const auction = newId('auction', { id }, context.seq, (taken) => !!findAuction(context.state, taken));
    admit(context, bidders);
    context.emit(auctionOpened, { auction, persona, name: lot.name, bidders, reason });
  },
});

class AuctionInput extends ReasonInput {
  @RequiredField(auctionId, 'The open auction') auction!: string;
}

class BiddersInput extends AuctionInput {
  @RequiredField(bidderIds, 'All who may bid from now on') bidders!: readonly string[];
}

export const setBidders = command({
  name: 'donnerjack.set-bidders',
  summary: 'Change who may bid. The bids of those left out do not count',
  audit: 'correction',
  input: BiddersInput,
  sender: theGm,
  decide({ auction: id, bidders, reason = null }, context) {
    const auction = openAuctionOf(context.state, id);
    admit(context, bidders);
    context.emit(biddersChanged, { ...lotOf(auction), bidders, reason });
  },
});

class BidInput extends CommandInput {
  @RequiredField(auctionId, 'The open auction') auction!: string;
  @RequiredField(characterId, 'The bidder') character!: string;
  @RequiredField(whole(0, MAX_POINTS), 'Points; it may be more than the bidder has, and 0 is a pass')
  amount!: number;
  @Title('Pay with Seeds first')
  @OptionalField(flag, 'Once the hoard is spent, cash in Seeds before Favors')
  seedsFirst?: boolean;
}

/** Nobody can see the bid that they replace. So a player's own bid is protected, and any other gets a warning. */
function checkMayReplace(context: CommandContext, { bids }: Auction, character: string) {
  const { state, sender, rules } = context;
  const standing = bids.findLast((earlier) => earlier.character === character);
  if (!standing || standing.by === sender.id) return;
  const { label, player } = characterOf(state, character);
  const bidder = memberOf(state, standing.by);
  if (standing.by === player && !bidder.revoked && rules.has(playersBidsStand))
    refuse(
      'player-has-bid',
      `${bidder.name} has already bid for ${label}, and only they can change that bid.`,
    );
  context.quote('warning', `This replaces the sealed bid that ${bidder.name} sent for ${label}`);
}

export const bid = command({
  name: 'donnerjack.bid',
  summary: 'Place or replace a sealed bid, which not even the GM sees until the close',
  input: BidInput,
  sender: controllerOf('character'),
  retractable: true,
  sealedFields: ['amount', 'seedsFirst', 'note'],
  decide({ auction: id, character, amount, seedsFirst = false }, context) {
    const auction = openAuctionOf(context.state, id);
    const name = nameOf(context.state, character);
    if (!auction.bidders.includes(character))
      refuse('not-eligible', `${name} is not eligible to bid for ${auction.name}. The GM decides who is.`);
    livingAion(context.state, character);
    checkCanAct(context, character);
    if (auction.bids.filter((earlier) => earlier.character === character).length >= MAX_BIDS_EACH)
      refuse('too-many-bids', `${name} has bid ${MAX_BIDS_EACH} times in this auction. The last bid stands.`);
    // This limit can be reached only if the bidders have been changed.
    if (auction.bids.length >= MAX_BIDDERS * MAX_BIDS_EACH)
      refuse('too-many-bids', `An auction takes at most ${MAX_BIDDERS * MAX_BIDS_EACH} bids. Close it.`);
    checkMayReplace(context, auction, character);
    quoteBid(context, { character, amount, seedsFirst });
    const sent = { ...lotOf(auction), character, by: context.sender.id };
    context.emit(bidSealed, { ...sent, via: context.sender.via });
    context.emit(bidPlaced, { ...sent, amount, seedsFirst }, memberOnly(sent.by));
  },
});

function unseal(context: CommandContext, id: string): Auction {
  const auction = openAuctionOf(context.state, id);
  warnOfUnsealing(context, auction);
  context.disclose(auction.bids.map(({ seq }) => seq));
  return auction;
}

/** Tells each debtor that their Favors were cashed in. Other played characters get a blank, to hide who owed. */
function tellDebtors(context: CommandContext, creditor: string, cashed: Payment['favors']) {
  const isForEachPlayer = context.rules.has(noticeForEachPlayer);
  const played = charactersOf(context.state).filter(({ id, player }) => player !== null && id !== creditor);
  const debtors = isForEachPlayer
    ? played.map(({ id }) => id)
    : [...new Set(cashed.map(({ debtor }) => debtor))];
  for (const [place, debtor] of debtors.entries()) {
    const own = cashed.filter((favor) => favor.debtor === debtor);
    if (own.length === 0) {
      context.pad(Number(place < MOST_BLANK_NOTICES), gmAndPlayersOf(creditor));
      continue;
    }
    const points = own.reduce((sum, favor) => sum + favor.points, 0);
    context.emit(
      favorsCashedIn,
      { debtor, creditor, favors: own.map(({ favor }) => favor), points },
      partiesTo({ debtor, creditor }),
    );
  }
  if (!isForEachPlayer) context.pad(FIXED_NOTICES - debtors.length, gmAndPlayersOf(creditor));
}

/** Takes the winner's payment. The number of sealed events is the same whether or not they can pay in full. */
function collect(context: CommandContext, auction: Auction, winning: Bid, creditor: string | null) {
  const { state } = context;
  const { character } = winning;
  const payment = paymentOf(state, winning);
  // A payment names Favors, which stay private to their two sides even if an NPC's sheet is opened.
  const audience = context.rules.has(sealedPayments)
    ? gmAndPlayersOf(character)
    : pointsAudience(state, character);
  context.emit(bidPaid, { ...lotOf(auction), character, price: winning.amount, ...payment }, audience);

  const debt = { debtor: character, creditor, points: payment.owed };
  if (payment.owed === 0) context.pad(1, partiesTo(debt));
  else {
    const reason = `overbid for ${auction.name}`;
    context.emit(
      favorOwed,
      { favor: newFavorId(context), ...debt, auction: auction.id, reason },
      partiesTo(debt),
    );
  }
  if (context.rules.has(favorPartiesTold)) tellDebtors(context, character, payment.favors);
}

export const closeAuction = command({
  name: 'donnerjack.close-auction',
  summary: 'Open all the bids, and award or destroy the Persona',
  input: AuctionInput,
  sender: theGm,
  decide({ auction: id, reason = null }, context) {
    const auction = unseal(context, id);
    warnOfMissingBids(context, auction);
    warnOfVoidBids(context, auction);
    const { persona, name } = auction;
    // Ruling: the bid of a god who has since died, retired or gone down lapses.
    const counting = standingBids(auction)
      .filter(({ character, amount }) => amount > 0 && !isOut(context, character))
      .sort((a, b) => b.amount - a.amount);
    const verdict = verdictOn(counting);
    const bids = counting.map(({ character, amount }) => ({ character, amount }));
    context.emit(auctionClosed, { ...lotOf(auction), ...verdict, bids, reason });

    const [top] = counting;
    if (verdict.outcome === 'tied')
      context.emit(personaDestroyed, { persona, name, reason: 'a tied auction' });
    else if (top) {
      const { character, amount: price } = top;
      context.emit(personaTransferred, { persona, name, character, how: 'auction', price, reason: null });
      collect(context, auction, top, verdict.runnerUp);
    }
  },
});

export const cancelAuction = command({
  name: 'donnerjack.cancel-auction',
  summary: 'End an auction with no result. The bids are still shown',
  audit: 'correction',
  input: AuctionInput,
  sender: theGm,
  decide({ auction: id, reason = null }, context) {
    context.emit(auctionCancelled, { ...lotOf(unseal(context, id)), reason });
  },
});
