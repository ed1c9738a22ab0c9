const SUITS: Readonly<Record<string, { sign: string; name: string }>> = {
  S: { sign: '♠', name: 'spades' },
  H: { sign: '♥', name: 'hearts' },
  D: { sign: '♦', name: 'diamonds' },
  C: { sign: '♣', name: 'clubs' },
};
const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];
const RANK_NAMES: Readonly<Record<string, string>> = { A: 'Ace', J: 'Jack', Q: 'Queen', K: 'King' };

/** Reads a card as the ledger writes it: `9H`, `10D`, `QC`, `JK1`. */
export function faceOf(card: string) {
  const suit = SUITS[card.slice(-1)];
  if (!suit) {
    const red = card === 'JK1';
    const name = red ? 'Red Joker' : 'Black Joker';
    return { rank: 'Joker', sign: red ? '★' : '☆', name, red, numeric: false, order: RANKS.length };
  }
  const rank = card.slice(0, -1);
  const order = RANKS.indexOf(rank);
  const name = `${RANK_NAMES[rank] ?? rank} of ${suit.name}`;
  return { rank, sign: suit.sign, name, red: /[HD]$/.test(card), numeric: order < 10, order };
}

export const byRank = (cards: readonly string[] = []): string[] =>
  cards.toSorted((one, other) => faceOf(one).order - faceOf(other).order);

/** What sets off an Ability: `any`, `none`, a rank such as `Q`, or one card such as `QH`. */
export function triggerText(royal: string): string {
  if (royal === 'none') return 'Needs no card';
  if (royal === 'any') return 'Needs any Royal';
  return `Needs ${RANK_NAMES[royal] ? `a ${RANK_NAMES[royal]}` : `the ${faceOf(royal).name}`}`;
}

/** A card is drawn face down if `card` is left out. */
export function PlayingCard({ card }: { card?: string }) {
  if (card === undefined) return <span class="card back" role="img" aria-label="A card, face down" />;
  const { rank, sign, name, red } = faceOf(card);
  return (
    <span class={`card ${red ? 'red' : ''} ${rank === 'Joker' ? 'joker' : ''}`} role="img" aria-label={name}>
      <b>{rank}</b>
      {/* The selector keeps a phone from drawing the suit as an emoji. */}
      <i>{`${sign}\uFE0E`}</i>
    </span>
  );
}

export const SmallCards = ({ cards = [], title }: { cards?: readonly string[]; title?: string }) => (
  <div class="cards small">
    {title && <small>{title}</small>}
    {cards.map((card) => (
      <PlayingCard key={card} card={card} />
    ))}
  </div>
);

const isPlayingCard = (card: string) => /^(([2-9AJQK]|10)[SHDC]|JK[12])$/.test(card);

/** The cards that fill a hand. Other games draw cards too, which are not playing cards. */
export const DrawnCards = ({ draw }: { draw: { purpose: string; cards: readonly string[] } }) =>
  ['ante', 'extra-cards'].includes(draw.purpose) && draw.cards.every(isPlayingCard) ? (
    <SmallCards cards={draw.cards} />
  ) : null;
