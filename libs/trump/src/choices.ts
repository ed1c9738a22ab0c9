import {
  awaited,
  type Choices,
  fits,
  isolate,
  isResponsibleFor,
  itemChoices,
  listed,
  type Names,
  shownItems,
} from '@ledger/rules';
import { isHelpless } from './ability.js';
import { barrierList } from './barriers/view.js';
import { memoriesOf, type Picture, pictureAudience, type Target, targetText } from './cards/state.js';
import { cardList } from './cards/view.js';
import { DEEDS } from './conflict/events.js';
import { contestList } from './conflict/view.js';
import { contactList } from './contacts/view.js';

const shownCards = shownItems(cardList);
const shownContacts = shownItems(contactList);
const shownContests = shownItems(contestList);

const pictured = (target: Target, names: Names) => isolate(targetText(target, names));

const cardLabel = (picture: Picture, names: Names) =>
  `${picture.kind === 'sketch' ? 'sketch' : 'Trump'} of ${pictured(picture, names)}`;

/** The cards that the acting character holds or has by heart. Until the input names one, everyone's. */
export const cardChoices: Choices = (context, { character }) => {
  const { state, names } = context;
  const held = shownCards(context).filter(({ holder }) => fits(character, holder));
  if (typeof character !== 'string')
    return held.map((card) => ({
      value: card.id,
      label: `${names.character(card.holder)}’s ${cardLabel(card, names)}`,
    }));
  const remembered = memoriesOf(state, character)
    .filter((memory) => context.sees(pictureAudience(state, memory, character)))
    .filter(({ card }) => !held.some(({ id }) => id === card))
    .map((memory) => ({ ...memory, id: memory.card }));
  return [...held, ...remembered].map((card) => ({ value: card.id, label: cardLabel(card, names) }));
};

export const contactChoices = itemChoices(
  contactList,
  (contact, names, { character }) =>
    fits(character, contact.caller, contact.subject, ...contact.guests) &&
    `${contact.caller === null ? 'Someone' : names.character(contact.caller)} to ${pictured(contact, names)}`,
);

export const contestChoices = itemChoices(
  contestList,
  ({ attacker, action, defender }, names, { character }) =>
    fits(character, defender) &&
    `${names.character(attacker)} tries to ${DEEDS[action]} ${names.character(defender)}`,
);

export const barrierChoices = itemChoices(barrierList, ({ name, jammer, characters, places }, names) =>
  jammer === null
    ? `${isolate(name)}, around ${listed([...characters.map((id) => names.character(id)), ...places.map(isolate)])}`
    : name,
);

export const awaitedAnswers = awaited((context) =>
  [
    ...shownContacts(context).flatMap(({ id, level, subject }) =>
      level === 'ringing' && subject !== null
        ? { command: 'trump.answer', input: { character: subject, contact: id } }
        : [],
    ),
    ...shownContests(context).map(({ id, defender }) => ({
      command: 'trump.defend',
      input: { character: defender, contest: id },
    })),
  ].filter(
    ({ command, input: { character } }) =>
      isResponsibleFor(context, character) && (command === 'trump.defend' || !isHelpless(context, character)),
  ),
);
