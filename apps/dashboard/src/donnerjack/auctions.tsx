import type { Schemas } from '@ledger/client';
import { Badge, CharacterName, Empty, Loaded, Menu, Panel } from '../components/index.js';
import { FormButton, SendButton } from '../forms/index.js';
import { rememberedBid, type Table, useRead, useTable } from '../ledger/index.js';
import { counted, isolate, listed } from '../wording.js';

type Auction = Schemas['DonnerjackAuction'];
type Bid = Schemas['DonnerjackBid'];

export function OpenAuction({ auction }: { auction: Auction }) {
  const { may, awaits } = useTable();
  const { id, name, bidders, bids } = auction;
  const missing = bidders.filter((bidder) => !bids.some(({ character }) => character === bidder));
  const given = { auction: id };
  const tools = may('donnerjack.close-auction') && (
    <>
      <SendButton command="donnerjack.close-auction" input={given} primary={missing.length === 0} />
      <Menu label="More for this auction">
        <FormButton command="donnerjack.set-bidders" given={given} start={{ bidders }} />
        <FormButton command="donnerjack.cancel-auction" given={given} />
      </Menu>
    </>
  );
  return (
    <Panel title={`Auction of ${isolate(name)}`} urgent={awaits('donnerjack.bid', given)} tools={tools}>
      <p class="quiet">
        Before the close a bid shows only on the device that sent it, and no link can read it. The highest
        pays in full, and a tie at the top destroys the Persona.
      </p>
      <ul class="rows">
        {bidders.map((character) => (
          <Bidder key={character} auction={auction} character={character} />
        ))}
      </ul>
    </Panel>
  );
}

/** A bid, with its amount if this browser sent it, and whether another device sent it in the viewer's name. */
function useOwnBid(bid: Bid | undefined) {
  const { store, api, you, isViewingAs } = useTable();
  const isYours = bid !== undefined && bid.sealed && bid.by === you.id && !isViewingAs;
  const own = isYours ? rememberedBid(api.id, bid.entry) : undefined;
  const { value: entry } = useRead(async () => own && (await store.entryAt(own.entry)), [own?.hash]);
  const isConfirmed = bid && own && entry?.hash === own.hash;
  return {
    bid: isConfirmed ? { ...bid, amount: own.amount, seedsFirst: own.seedsFirst } : bid,
    isFromElsewhere: isYours && !own,
  };
}

function Bidder({ auction, character }: { auction: Auction; character: string }) {
  const { may, isGm, isResponsibleFor, nameOf, character: characterOf } = useTable();
  const { bid, isFromElsewhere } = useOwnBid(auction.bids.find((one) => one.character === character));
  const playerHasBid = bid !== undefined && bid.by === characterOf(character)?.player;
  const given = { auction: auction.id, character };
  const start = { amount: bid?.amount, seedsFirst: bid?.seedsFirst };
  return (
    <li aria-label={nameOf(character)}>
      <span class="grow">
        <CharacterName id={character} />
      </span>
      {isFromElsewhere && <span class="quiet">sent in your name from another device</span>}
      {bid ? <BidBadge bid={bid} /> : <Badge>Yet to bid</Badge>}
      {isResponsibleFor(character) ? (
        <FormButton command="donnerjack.bid" given={given} start={start} primary={!bid}>
          {bid ? 'Change bid' : 'Bid'}
        </FormButton>
      ) : (
        isGm &&
        !playerHasBid &&
        may('donnerjack.bid') && (
          <Menu label={`More for ${nameOf(character)}’s bid`}>
            <FormButton command="donnerjack.bid" given={given} start={start}>
              Bid for an absent player
            </FormButton>
          </Menu>
        )
      )}
    </li>
  );
}

function BidBadge({ bid }: { bid: Bid }) {
  return (
    <Badge tone={bid.void ? 'bad' : bid.sealed ? 'secret' : undefined}>
      {bid.void ? 'Void bid' : bid.sealed ? 'Sealed bid' : 'Bid known to all'}
      {bid.amount !== undefined && `: ${bid.amount}`}
      {bid.seedsFirst && ', Seeds first'}
    </Badge>
  );
}

const MOST_SHOWN = 5;

function verdictOn({ nameOf }: Table, { status, outcome, winner, price }: Auction): string {
  if (status === 'cancelled') return 'Cancelled';
  if (outcome === 'won') return `${nameOf(winner)} won, for ${counted(price ?? 0, 'point')}`;
  return outcome === 'tied' ? 'Destroyed by a tie' : 'Unclaimed';
}

export function PastAuctions() {
  const table = useTable();
  const { api, at, nameOf } = table;
  const read = useRead(
    () => api.get('/donnerjack/auctions', { at, only: 'finished', limit: MOST_SHOWN }),
    [table.lastChange(/^donnerjack\.auction-(closed|cancelled)$/)],
  );
  return (
    <Panel title="Latest auctions">
      <Loaded read={read}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>None has closed yet. A lost Persona can be auctioned.</Empty>
          ) : (
            items.map((auction, index) => (
              <article key={index} class="item">
                <header>
                  <strong class="grow">{auction.name}</strong>
                  <Badge tone={auction.outcome === 'won' ? 'good' : 'bad'}>{verdictOn(table, auction)}</Badge>
                </header>
                <p class="quiet">
                  {listed(
                    auction.bids.map(
                      ({ character, amount, void: isVoid }) =>
                        `${nameOf(character)} ${amount === 0 ? 'passed' : `bid ${amount ?? 'in secret'}`}${isVoid ? ' (void: dead or retired)' : ''}`,
                    ),
                  )}
                </p>
              </article>
            ))
          )
        }
      </Loaded>
    </Panel>
  );
}
