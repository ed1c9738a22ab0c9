import type { Schemas } from '@ledger/client';
import { type Table, useTable } from '../ledger/index.js';
import { click, form, type Move, Moves, type Place } from './moves.js';
import { oddsOf } from './odds.js';

type Contact = Schemas['TrumpContact'];

export const DEPTHS = ['surface', 'deep', 'total'];

/** One side of a contact. `input` is what all of its moves carry. */
interface Side {
  readonly table: Table;
  readonly contact: Contact;
  readonly input: { readonly character: string; readonly contact: string };
}

const FOCUS_WORDS = { trump: 'the Trump', physical: 'the world around' };
const FOCUSES = ['trump', 'physical'] as const;

/** Outside a fight nothing lapses, so there is seldom a need to maintain. */
const maintaining = ({ table, input }: Side): Move =>
  click(table.trump?.encounter.running ? 'usual' : 'menu', { command: 'trump.maintain', input });

const whenCalled = ({ table, input }: Side): Move[] => [
  click('row', { command: 'trump.answer', input, primary: table.awaits('trump.answer', input) }),
  click('usual', { command: 'trump.identify', input, children: 'Who is it?' }),
  click('row', { command: 'trump.decline', input }),
];

function whenCalling(side: Side): Move[] {
  const { contact, input } = side;
  const { card, subject } = contact;
  return [
    maintaining(side),
    form(card === undefined ? 'nowhere' : 'usual', {
      command: 'trump.force-contact',
      given: { character: input.character, card },
      advice: oddsOf('force-contact', subject),
    }),
    click('row', { command: 'trump.hang-up', input }),
    ...FOCUSES.map((focus) =>
      click('menu', {
        command: 'trump.maintain',
        input: { ...input, focus },
        children: `Keep calling, and attend to ${FOCUS_WORDS[focus]}`,
      }),
    ),
  ];
}

const withAPlace = (side: Side): Move[] => [
  maintaining(side),
  click('row', { command: 'trump.step-through', input: side.input }),
  click('row', { command: 'trump.hang-up', input: side.input }),
  form('menu', { command: 'trump.say', given: side.input }),
];

function withAPerson(side: Side): Move[] {
  const { table, contact, input } = side;
  const { level, caller, subject, conflict, mode, handsOffered } = contact;
  const other = input.character === subject ? caller : subject;
  const inPeace: Place = conflict ? 'menu' : 'usual';
  const inBattle: Place = conflict ? 'usual' : 'menu';
  const attack = (place: Place, action: 'deepen' | 'lower' | 'dominate' | 'escape' | 'attack') =>
    form(place, {
      command: `trump.${action}`,
      given: input,
      advice: oddsOf(action, other),
      primary: action === 'escape',
    });
  const allTheWay = { ...input, levels: DEPTHS.indexOf(level) + 1 };
  const lettingGo: Place = conflict || level === 'surface' ? 'nowhere' : 'usual';
  const forBoth = (place: Place): Place => (table.plays(other) ? place : 'nowhere');
  const defense = { willing: true };
  const offered = handsOffered.includes(input.character);
  return [
    attack('usual', 'escape'),
    form('row', { command: 'trump.say', given: input }),
    maintaining(side),
    click(inPeace, {
      command: 'trump.offer-hand',
      input: { ...input, offered: !offered },
      children: offered ? 'Draw back the hand' : 'Offer a hand',
    }),
    // In peace it stays in sight while refused, since its reason tells how to get through.
    click(conflict ? 'usual' : 'row', { command: 'trump.step-through', input }),
    click('usual', { command: 'trump.pull-through', input }),
    form(inPeace, { command: 'trump.open-gate', given: input }),
    form('usual', { command: 'trump.show-gate', given: input, title: 'Show the gate to someone' }),
    click('usual', { command: 'trump.close-gate', input }),
    attack('usual', 'deepen'),
    click(forBoth('menu'), {
      command: 'trump.deepen',
      input: { ...input, defense },
      children: 'Deepen, both willing',
    }),
    attack(inBattle, 'lower'),
    attack(inBattle, 'dominate'),
    attack(inBattle, 'attack'),
    form('usual', { command: 'trump.strike', given: input }),
    click('usual', { command: 'trump.release', input }),
    click(lettingGo, { command: 'trump.lower', input: allTheWay, children: 'Ask to let go' }),
    click(forBoth(lettingGo === 'usual' ? 'usual' : 'menu'), {
      command: 'trump.lower',
      input: { ...allTheWay, defense },
      children: 'Let go, both willing',
    }),
    click('usual', { command: 'trump.hang-up', input }),
    ...(['quiet', 'latent', 'normal'] as const).map((wanted) =>
      click(wanted === mode ? 'nowhere' : 'menu', {
        command: 'trump.maintain',
        input: { ...input, mode: wanted },
        children: wanted === 'normal' ? 'Bring it to the fore' : `Keep it ${wanted}`,
      }),
    ),
    ...FOCUSES.map((focus) =>
      click('menu', {
        command: 'trump.set-focus',
        input: { ...input, focus },
        children: `Attend to ${FOCUS_WORDS[focus]}`,
      }),
    ),
  ];
}

function movesFor({ level, subject }: Contact, character: string): (side: Side) => Move[] {
  if (level === 'ringing') return character === subject ? whenCalled : whenCalling;
  return subject === null ? withAPlace : withAPerson;
}

export function ContactMoves({ contact, character }: { contact: Contact; character: string }) {
  const table = useTable();
  const moves = movesFor(contact, character)({ table, contact, input: { character, contact: contact.id } });
  const menu = `More moves for ${table.nameOf(character)}`;
  return <Moves key={contact.level === 'ringing'} moves={moves} menu={menu} />;
}
