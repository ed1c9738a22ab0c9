import { faceOf } from './card-faces.js';

/** Face down, if no card is given. */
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
