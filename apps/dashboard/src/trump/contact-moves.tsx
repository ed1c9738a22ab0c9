import type { Schemas } from '@ledger/client';
import { Ask, Do } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';
import { Menu } from '../parts/menu.js';
import { deckOf } from './deck.js';
import { oddsOf } from './odds.js';

/** What one side of a contact can do as it stands. */
export function ContactMoves({
  contact,
  character,
}: {
  contact: Schemas['TrumpContact'];
  character: string;
}) {
  const table = useTable();
  const { level, caller, subject, conflict, dominator, gate, handsOffered } = contact;
  const other = character === subject ? caller : subject;
  const given = { character, contact: contact.id };
  const attack = (action: 'deepen' | 'lower' | 'dominate' | 'escape' | 'attack', primary = false) => (
    <Ask command={`trump.${action}`} given={given} advice={oddsOf(action, other)} primary={primary} />
  );
  const hangUp = !conflict && <Do command="trump.hang-up" input={given} />;
  const maintain = table.trump?.encounter.running && !contact.maintainedBy.includes(character) && (
    <Do command="trump.maintain" input={given} />
  );

  if (level === 'ringing' && character === subject) {
    return (
      <>
        <Do command="trump.answer" input={given} primary={table.answersFor(character)} />
        <Do command="trump.identify" input={given}>
          Who is it?
        </Do>
        <Do command="trump.decline" input={given} />
      </>
    );
  }
  if (level === 'ringing') {
    const card = deckOf(table, character).find((one) => one.subject === subject);
    return (
      <>
        {maintain}
        {card && (
          <Ask
            command="trump.force-contact"
            given={{ character, card: card.id }}
            advice={oddsOf('force-contact', other)}
          />
        )}
        {hangUp}
      </>
    );
  }
  if (dominator !== null && dominator !== character) return attack('escape', true);

  const stepThrough = <Do command="trump.step-through" input={given} />;
  const gateMove = gate ? (
    <Do command="trump.close-gate" input={given} />
  ) : (
    <Ask command="trump.open-gate" given={given} />
  );
  if (other === null) return <>{[maintain, stepThrough, gateMove, hangUp]}</>;

  const offered = handsOffered.includes(character);
  const mayPass = handsOffered.includes(other) || dominator === character;
  return (
    <>
      {maintain}
      {level !== 'total' && attack('deepen')}
      {conflict && attack('lower')}
      {dominator === character ? <Ask command="trump.strike" given={given} /> : attack('dominate')}
      {dominator === character && <Do command="trump.release" input={given} />}
      {(mayPass || gate) && stepThrough}
      {mayPass && <Do command="trump.pull-through" input={given} />}
      {hangUp}
      <Menu label={`More moves for ${table.nameOf(character)}`}>
        {attack('attack')}
        {!conflict && attack('lower')}
        <Do command="trump.offer-hand" input={{ ...given, offered: !offered }}>
          {offered ? 'Draw back the hand' : 'Offer a hand, to pass through'}
        </Do>
        {gateMove}
        {conflict ? (
          <Ask command="trump.set-focus" given={given} />
        ) : (
          <Ask command="trump.maintain" given={given}>
            Keep it quiet or latent
          </Ask>
        )}
      </Menu>
    </>
  );
}
