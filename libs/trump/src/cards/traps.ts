import {
  aside,
  CharacterId,
  command,
  controllerOf,
  GM_ONLY,
  Id,
  line,
  type Names,
  Reason,
  ReasonInput,
  refuse,
  RequiredField,
  theGm,
  unknown,
  z,
} from '@ledger/rules';
import { checkCanHandleCards } from '../ability.js';
import { cardId } from '../inputs.js';
import { trapsNameTheirCards } from '../rule-changes.js';
import { cardInHand, CardInput } from './commands.js';
import { trapAudience } from './springing.js';
import { cardName, cards, findCard, Picture, pictureOf, pictureText, showsHidden } from './state.js';

export const REFUSALS = ['no-trap'] as const;

const trapped = { card: Id, picture: Picture.optional().describe('What the card shows') };
const addedFields = { picture: { by: trapsNameTheirCards } };

const trappedText = (picture: Picture | undefined, names: Names) =>
  picture ? pictureText(picture, names) : 'a Trump';

export const trapSet = cards.event({
  type: 'trump.trap-set',
  summary: "A trap is laid on a Trump, in place of the same setter's earlier one",
  shape: z.strictObject({ ...trapped, setter: CharacterId.nullable(), effect: z.string() }),
  addedFields,
  text: ({ picture, setter, effect }, names) =>
    `${setter === null ? 'The GM' : names.character(setter)} lays a trap on ${trappedText(picture, names)}: ${effect}`,
  evolve: (state, { card, setter, effect }) =>
    state.change(card, ({ traps }) => ({
      traps: [...traps.filter((trap) => trap.setter !== setter), { setter, effect }],
    })),
});

export const trapsRemoved = cards.event({
  type: 'trump.traps-removed',
  summary: 'The traps on a Trump are taken off',
  shape: z.strictObject({ ...trapped, reason: Reason }),
  addedFields,
  text: ({ picture, reason }, names) =>
    `The GM takes every trap off ${trappedText(picture, names)}${aside(reason)}`,
  evolve: (state, { card }) => state.change(card, () => ({ traps: [] })),
});

class TrapInput extends CardInput {
  @RequiredField(line(), 'What happens to whoever uses the card; the GM plays it out') effect!: string;
}

export const setTrap = command({
  name: 'trump.set-trap',
  summary: "Lay a trap on a Trump in hand. The GM's, with no character named, is hidden from the holder too",
  input: TrapInput,
  sender: controllerOf('character'),
  decide(input, context) {
    const card = cardInHand(context, input);
    checkCanHandleCards(context, card.holder);
    const setter = input.character ?? (context.sender.role === 'gm' ? null : card.holder);
    context.emit(
      trapSet,
      { card: card.id, picture: pictureOf(card), setter, effect: input.effect },
      showsHidden(context.state, card) ? GM_ONLY : trapAudience(setter),
    );
  },
});

class RemoveInput extends ReasonInput {
  @RequiredField(cardId, 'The Trump') card!: string;
}

export const removeTraps = command({
  name: 'trump.remove-traps',
  summary: 'Take every trap off a Trump',
  audit: 'correction',
  input: RemoveInput,
  sender: theGm,
  decide({ card, reason = null }, context) {
    const found = findCard(context.state, card) ?? unknown('card', card);
    if (found.traps.length === 0) refuse('no-trap', `There is no trap on ${cardName(context.state, found)}.`);
    context.emit(trapsRemoved, { card, picture: pictureOf(found), reason }, GM_ONLY);
  },
});
