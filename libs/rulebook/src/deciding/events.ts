import { CARDS_DRAWN, DICE_ROLLED, RecordedPick, RecordedRoll } from '@ledger/witness';
import { z } from 'zod';
import { Audience, EVERYONE } from '../audience.js';
import { event } from '../definitions/event.js';
import { aside, counted, listed, signed } from '../phrases.js';
import { CharacterId, type Data, Id, Seq } from '../shapes.js';

export const DiceRolled = z.strictObject({
  character: CharacterId.optional(),
  ...RecordedRoll.shape,
  label: z.string().optional(),
  member: Id.optional().describe('Who rolled, if it was for no character'),
});
export type DiceRolled = Data<typeof DiceRolled>;

export const diceRolled = event({
  type: DICE_ROLLED,
  summary: 'Dice fall',
  shape: DiceRolled,
  tally: () => ({ rolls: 1 }),
  text({ character, member, purpose, formula, modifiers, total, label, source }, names) {
    const what = label ?? (purpose === 'roll' ? undefined : purpose.replaceAll('-', ' '));
    const added = modifiers.map(({ reason, value }) => `${signed(value)} ${reason}`).join(', ');
    const roller = character ? names.character(character) : member ? names.member(member) : 'The table';
    const how = source === 'table' ? ' with real dice' : '';
    return `${roller} rolls ${formula}${aside(added)}${what ? ` for ${what}` : ''}${how}: ${total}`;
  },
});

export const CardsDrawn = z.strictObject({
  character: CharacterId.optional(),
  ...RecordedPick.shape,
});
export type CardsDrawn = Data<typeof CardsDrawn>;

export const cardsDrawn = event({
  type: CARDS_DRAWN,
  summary: 'Cards are drawn from a pile',
  shape: CardsDrawn,
  minor: true,
  text({ character, purpose, cards }, names) {
    const named = listed(cards.flatMap((card) => names.card(card, purpose) ?? []));
    const drawn = cards.length === 0 ? 'nothing' : named || counted(cards.length, 'card');
    return `${character === undefined ? 'The table' : names.character(character)} draws ${drawn}`;
  },
});

export const blank = event({
  type: 'ledger.blank',
  summary: 'Padding, so that the number of sealed events does not betray a secret',
  shape: z.strictObject({}),
  minor: true,
  text: () => 'Nothing more happens',
});

export const disclosed = event({
  type: 'ledger.disclosed',
  summary: 'Earlier events are shown to a wider audience, for good',
  shape: z.strictObject({ events: z.array(Seq), to: Audience, entry: Seq.optional() }),
  minor: true,
  text({ events, to, entry }, names) {
    const named = to === EVERYONE ? ['everyone'] : to.members?.map((id) => names.member(id));
    if (entry !== undefined) return `Entry ${entry} is shown to ${listed(named ?? [])}`;
    const whom = to === EVERYONE ? 'everyone' : 'those concerned';
    return `${counted(events.length, 'sealed event')} ${events.length === 1 ? 'is' : 'are'} shown to ${whom}`;
  },
});
