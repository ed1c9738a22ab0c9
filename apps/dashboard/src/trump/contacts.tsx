import type { Schemas } from '@ledger/client';
import { Badge, CharacterName, Empty, Menu, Panel } from '../components/index.js';
import { FormButton, SendButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { labelOf } from '../wording.js';
import { ContactMoves, DEPTHS } from './contact-moves.js';
import { contactText } from './wording.js';

type Contact = Schemas['TrumpContact'];

export function Contacts({ contacts }: { contacts: readonly Contact[] }) {
  const { awaits } = useTable();
  return (
    <Panel
      title="Contacts"
      urgent={awaits('trump.answer')}
      tools={<FormButton command="trump.open-contact" />}
    >
      {contacts.length === 0 && <Empty>No contact that you know of. Calls begin from a card.</Empty>}
      {contacts.map((contact) => (
        <ContactItem key={contact.id} contact={contact} />
      ))}
    </Panel>
  );
}

function ContactItem({ contact }: { contact: Contact }) {
  const table = useTable();
  const { id, level, caller, subject, place, mode, conflict, dominator, gate, disguiseAs, handsOffered } =
    contact;
  // A disguised call may name one of the viewer's characters as its caller. Only `heldBy` shows that it is theirs.
  const isCaller = level !== 'ringing' || contact.heldBy.some((one) => one === caller);
  const sides = [isCaller ? caller : null, subject].filter((side) => side !== null).filter(table.plays);
  return (
    <article class="item" aria-label={contactText(table, contact)}>
      <header class="contact">
        <CharacterName id={caller} />
        <span class={`link ${level} ${conflict ? 'conflict' : ''}`}>
          <span>
            {DEPTHS.map((depth, index) => (
              <i key={depth} class={index <= DEPTHS.indexOf(level) ? 'reached' : ''} />
            ))}
            {labelOf(level)}
          </span>
        </span>
        <div class="far-side">
          {place === null ? (
            <CharacterName id={subject} />
          ) : (
            <strong>
              <bdi>{place}</bdi>
            </strong>
          )}
          {table.may('trump.end-contact') && (
            <Menu label="The GM’s rulings on this contact">
              {sides.map((side) => (
                <FormButton key={side} command="trump.startle" given={{ character: side }}>
                  Startle {table.nameOf(side)}
                </FormButton>
              ))}
              <FormButton command="trump.amend-contact" given={{ contact: id }} />
              <FormButton command="trump.end-contact" given={{ contact: id }} />
            </Menu>
          )}
        </div>
        {contact.lost && <Badge tone="secret">Lost by its caller</Badge>}
      </header>
      <div class="chips">
        {conflict && <Badge tone="bad">In conflict</Badge>}
        {dominator && <Badge tone="bad">{table.nameOf(dominator)} dominates</Badge>}
        {mode !== 'normal' && <Badge>{labelOf(mode)}</Badge>}
        {gate && <Badge tone="good">Gate open</Badge>}
        {contact.guests.map((guest) => (
          <Badge key={guest}>Shown to {table.nameOf(guest)}</Badge>
        ))}
        {disguiseAs && (
          <Badge tone="secret">
            Disguised as {table.nameOf(disguiseAs)}
            {contact.disguiseHolds === false && ', and seen through'}
          </Badge>
        )}
        {handsOffered.map((one) => (
          <Badge key={one}>{table.nameOf(one)} offers a hand</Badge>
        ))}
      </div>
      {table.at === undefined &&
        sides.map((side) => (
          <div key={side} class="buttons moves" role="group" aria-label={`${table.nameOf(side)}’s moves`}>
            {sides.length > 1 && <small class="side">{table.nameOf(side)}</small>}
            <ContactMoves contact={contact} character={side} />
          </div>
        ))}
    </article>
  );
}

/** The gates that others hold open, and have shown to the viewer's characters. */
export function Gates() {
  const { cast, nameOf } = useTable();
  const shown = cast.flatMap(
    ({ id, trump }) => trump?.gates?.map((gate) => ({ character: id, ...gate })) ?? [],
  );
  if (shown.length === 0) return null;
  return (
    <Panel title="Open gates">
      <ul class="rows">
        {shown.map(({ character, contact, to }) => (
          <li key={`${character} ${contact}`}>
            <p class="grow sentence">
              <CharacterName id={character} /> stands at a gate to <CharacterName id={to} />
            </p>
            <SendButton command="trump.step-through" input={{ character, contact, to }}>
              Step through to {nameOf(to)}
            </SendButton>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
