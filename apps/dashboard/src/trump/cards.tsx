import { CharacterName, Empty, List, Menu, Panel } from '../components/index.js';
import { FormButton, SendButton } from '../forms/index.js';
import { type Table, useTable } from '../ledger/index.js';
import { isolate, labelOf } from '../wording.js';
import { CardMoves } from './card-menu.js';
import { deckOf, lifeOf, timeUntil, type UsableCard } from './deck.js';
import { durationText, pictured } from './wording.js';

export function Cards() {
  const table = useTable();
  const decks = [...table.cast, ...table.prepared]
    .map(({ id }) => ({ id, cards: deckOf(table, id) }))
    .filter(({ cards }) => cards.length > 0);
  const tools = (
    <>
      <FormButton command="trump.grant-card" upFront={['subject', 'place', 'kind']} />
      <FormButton
        command="trump.paint"
        upFront={['kind', 'subject', 'place', 'fromMemory', 'difficulty', 'take']}
      />
    </>
  );
  return (
    <Panel title="Trumps" tools={tools}>
      {decks.length === 0 && (
        <Empty>
          {table.isGm
            ? 'Nobody holds a Trump. Mark a character as capable on their Trump sheet, then grant them a card.'
            : 'You hold no Trumps.'}
        </Empty>
      )}
      <PaintingTime />
      <div class="decks">
        {decks.map(({ id, cards }) => (
          <div key={id} class="stack" role="group" aria-label={`${table.nameOf(id)}’s Trumps`}>
            <CharacterName id={id} />
            <ul class="trumps">
              {cards.map((card) => (
                <Card key={card.id} card={card} />
              ))}
            </ul>
            {table.trump?.encounter.running && !table.character(id)?.hidden && (
              <div class="buttons">
                <SendButton command="trump.pull-card" input={{ character: id }}>
                  Grab a card at random
                </SendButton>
              </div>
            )}
          </div>
        ))}
      </div>
    </Panel>
  );
}

/** A card's subject or holder, if that is a hidden NPC. The card is out of play until they are revealed. */
const hiddenIn = (table: Table, { subject, holder }: UsableCard) =>
  [subject, holder].find((id) => table.character(id)?.hidden);

function remarksOn(table: Table, card: UsableCard): string[] {
  const { kind, inHand, memory } = card;
  const known = inHand ? 'Memorised' : 'In memory only';
  const hidden = hiddenIn(table, card);
  return [
    hidden && `Secret until ${table.nameOf(hidden)} is revealed`,
    kind === 'sketch' && `Sketch, ${lifeOf(table, card)}`,
    kind.endsWith('unpowered') && labelOf(kind).replace(' ', ' the '),
    inHand?.aside && 'Set aside',
    memory && (memory.ready ? known : `Memorised in ${timeUntil(table, memory.readyAt)}`),
    ...(inHand?.traps.map(
      ({ setter, effect }) =>
        `${setter === null ? 'The GM' : table.nameOf(setter)}’s trap: ${isolate(effect)}`,
    ) ?? []),
  ].filter((remark) => typeof remark === 'string');
}

function Card({ card }: { card: UsableCard }) {
  const table = useTable();
  const { id, holder: character, subject, inHand } = card;
  const name = pictured(table, card);
  const given = { character, card: id };
  return (
    <li
      class={`trump ${subject ? '' : 'place'} ${inHand && !inHand.faded ? '' : 'faint'}`}
      style={{ '--hue': subject ? table.hueOf(subject) : 170 }}
    >
      <div class="portrait">
        <strong>{name}</strong>
        <small>{remarksOn(table, card).join(' · ')}</small>
      </div>
      {table.may('trump.call') && (
        <div class="buttons">
          {!hiddenIn(table, card) && <SendButton command="trump.call" input={given} label={`Call ${name}`} />}
          <Menu label={`More with the Trump of ${name}`}>
            <CardMoves card={card} />
          </Menu>
        </div>
      )}
    </li>
  );
}

/** The time that artists have spent on their cards, and that the GM has yet to pass on the game clock. */
function PaintingTime() {
  const painters = useTable().cast.map(({ id, trump }) => ({ id, seconds: trump?.paintingSeconds ?? 0 }));
  return (
    <List of={painters.filter(({ seconds }) => seconds > 0)}>
      {({ id, seconds }) => (
        <li key={id}>
          <p class="grow sentence">
            <CharacterName id={id} /> has painted for {durationText(seconds)} more than the clock shows.
          </p>
          <SendButton command="clock.advance" input={{ minutes: Math.ceil(seconds / 60) }}>
            Pass {durationText(seconds)}
          </SendButton>
        </li>
      )}
    </List>
  );
}
