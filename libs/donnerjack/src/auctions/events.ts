import {
  aside,
  CharacterId,
  counted,
  type Data,
  event,
  Id,
  keysEndWhatTheyMade,
  listed,
  type Names,
  Reason,
  revelation,
  z,
} from '@ledger/rules';
import { aions } from '../aions/state.js';
import { favorKey, favors } from '../favors/state.js';
import { meansText, Payment } from './payment.js';
import { auctions, type Bid } from './state.js';

const lot = { auction: Id, persona: Id, name: z.string().describe("The Persona's") };
const Invitation = z.strictObject({ ...lot, bidders: z.array(CharacterId), reason: Reason });

const gods = (characters: readonly string[], names: Names) =>
  listed(characters.map((id) => names.character(id)));

export const auctionOpened = auctions.event({
  type: 'donnerjack.auction-opened',
  summary: 'A lost Persona comes up for sealed bids',
  shape: Invitation,
  text: ({ name, bidders, reason }, names) =>
    `The lost Persona ${name} is there for the taking, and ${gods(bidders, names)} may bid${aside(reason)}`,
  evolve: (state, { auction: id, persona, name, bidders }) =>
    state.set(id, { id, persona, name, bidders, bids: [] }),
});

export const biddersChanged = auctions.event({
  type: 'donnerjack.bidders-changed',
  summary: 'The GM changes who may bid',
  shape: Invitation,
  minor: true,
  text: ({ name, bidders, reason }, names) =>
    `Now ${gods(bidders, names)} may bid for ${name}${aside(reason)}`,
  evolve: (state, { auction, bidders }) => state.change(auction, () => ({ bidders })),
});

const bidder = { ...lot, character: CharacterId, by: Id.describe('The member who sent it') };

export const bidSealed = event({
  type: 'donnerjack.bid-sealed',
  summary: 'The public half of a bid: who has bid, and who sent it',
  shape: z.strictObject({
    ...bidder,
    via: Id.optional().describe("The extra key that sent it, if one did. Nobody sees a bid's command"),
  }),
  addedFields: { via: { by: keysEndWhatTheyMade } },
  minor: true,
  // Tallied here and not on the secret half, so that every viewer counts the same.
  tally: () => ({ bids: 1 }),
  text: ({ character, by, name }, names) =>
    `${names.character(character)} hands in a sealed bid for ${name}, sent by ${names.member(by)}`,
});

export const bidPlaced = auctions.event({
  type: 'donnerjack.bid-placed',
  summary: 'The amount of a bid, which until the auction ends is shown only in the answer to its command',
  shape: z.strictObject({ ...bidder, amount: z.int(), seedsFirst: z.boolean() }),
  text: ({ character, name, amount }, names) =>
    `${names.character(character)} ${amount === 0 ? 'passes on' : `bids ${counted(amount, 'point')} for`} ${name}`,
  evolve: (state, { auction, character, by, amount, seedsFirst }, { seq }) =>
    state.change(auction, ({ bids }) => ({ bids: [...bids, { character, by, amount, seedsFirst, seq }] })),
});

export const Verdict = z.strictObject({
  outcome: z
    .enum(['won', 'tied', 'unclaimed'])
    .describe('tied destroys the Persona; unclaimed leaves it lost'),
  winner: CharacterId.nullable(),
  price: z.int().nullable(),
  runnerUp: CharacterId.nullable().describe('null if there was none, or a tie for second'),
});
export type Verdict = Data<typeof Verdict>;

export const auctionClosed = auctions.event({
  type: 'donnerjack.auction-closed',
  summary: 'The bids are opened',
  shape: z.strictObject({
    ...lot,
    ...Verdict.shape,
    bids: z
      .array(z.strictObject({ character: CharacterId, amount: z.int() }))
      .describe('Those that counted, highest first'),
    reason: Reason,
  }),
  text({ name, outcome, winner, price, bids, reason }, names) {
    if (winner !== null)
      return `${names.character(winner)} wins ${name} with a bid of ${price ?? 0}${aside(reason)}`;
    if (outcome === 'unclaimed') return `Nobody bids for ${name}, which stays lost${aside(reason)}`;
    const top = bids[0]?.amount ?? 0;
    const rivals = bids.filter(({ amount }) => amount === top).map(({ character }) => character);
    return `${gods(rivals, names)} each bid ${top}, and tear ${name} to pieces between them${aside(reason)}`;
  },
  evolve: (state, { auction }) => state.remove(auction),
});

export const bidsKnown = revelation(auctionClosed, { text: ({ name }) => `the bids for ${name}` });

export const auctionCancelled = auctions.event({
  type: 'donnerjack.auction-cancelled',
  summary: 'An auction ends with no result',
  shape: z.strictObject({ ...lot, reason: Reason }),
  text: ({ name, reason }) => `The auction of ${name} is called off${aside(reason)}`,
  evolve: (state, { auction }) => state.remove(auction),
});

export const bidPaid = aions.event({
  type: 'donnerjack.bid-paid',
  summary: "How an auction's winner pays",
  shape: z.strictObject({ ...lot, character: CharacterId, price: z.int(), ...Payment.shape }),
  text(paid, names) {
    const back = paid.change > 0 ? `, and gets ${counted(paid.change, 'point')} back` : '';
    const short = paid.owed > 0 ? `, and falls ${counted(paid.owed, 'point')} short` : '';
    return `${names.character(paid.character)} pays ${meansText(paid)} for ${paid.name}${back}${short}`;
  },
  evolve: (state, paid) =>
    state.change(paid.character, ({ hoard, seeds }) => ({
      hoard: hoard - paid.hoard + paid.change,
      seeds: seeds - paid.seeds,
    })),
});

export const favorsCashed = favors.on(bidPaid, (state, paid) =>
  paid.favors.reduce((left, { favor }) => left.remove(favorKey(favor)), state),
);

/** Decides an auction. The bids must be sorted highest first, with no passes. */
export function verdictOn([first, second, third]: readonly Bid[]): Verdict {
  if (!first || first.amount === second?.amount)
    return { outcome: first ? 'tied' : 'unclaimed', winner: null, price: null, runnerUp: null };
  const runnerUp = second && second.amount !== third?.amount ? second.character : null;
  return { outcome: 'won', winner: first.character, price: first.amount, runnerUp };
}
