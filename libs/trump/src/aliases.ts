import { aliasesBy, answeringTo, type ByAlias, gmAndPlayersOf, type Named, type State } from '@ledger/rules';
import { type Card, cards, findMemory, showsHidden } from './cards/state.js';
import { contests } from './conflict/state.js';
import { contacts, lostCalls, partiesOf } from './contacts/state.js';
import { senderSees } from './secrecy.js';

/** The fields by which Trump's commands name things. */
type Naming = Partial<Record<'character' | 'card' | 'cards' | 'contact' | 'contest', unknown>>;

const isText = (value: unknown) => typeof value === 'string';

/**
 * Replaces the aliases in a command's input with ids. It searches only the things of the acting character, or else of
 * the sender's characters, so the result reveals nothing about anyone else's.
 */
export function withIds<I extends Naming>(state: State, input: I, plays: (character: string) => boolean): I {
  const isActor = (one: string) => (input.character === undefined ? plays(one) : one === input.character);
  function idIn<T extends Named>(all: ByAlias<T>, name: string, knownTo: (item: T) => readonly string[]) {
    return answeringTo(all, name).find((one) => knownTo(one).some(isActor))?.id;
  }
  const holding = (card: Card) =>
    showsHidden(state, card) && !plays(card.subject ?? '') ? [] : [card.holder];
  const isRemembered = (name: string) => isText(input.character) && findMemory(state, input.character, name);
  const cardId = (name: string) =>
    isRemembered(name) ? name : (idIn(cards.of(state), name, holding) ?? name);
  const contactId = (name: string) =>
    idIn(contacts.of(state), name, (one) => [
      ...partiesOf(one),
      // Whoever plays a side can send anyone through its gate.
      ...(one.gate && isText(input.character) && partiesOf(one).some(plays) ? [input.character] : []),
      ...(one.gate ? one.guests.map(({ character }) => character) : []),
    ]) ??
    idIn(lostCalls.of(state), name, partiesOf) ??
    name;
  const contestId = (name: string) => idIn(contests.of(state), name, ({ defender }) => [defender]) ?? name;
  return {
    ...input,
    ...(isText(input.card) && { card: cardId(input.card) }),
    ...(Array.isArray(input.cards) &&
      input.cards.every(isText) && { cards: [...new Set(input.cards.map(cardId))] }),
    ...(isText(input.contact) && { contact: contactId(input.contact) }),
    ...(isText(input.contest) && { contest: contestId(input.contest) }),
  };
}

export const trumpAliases = aliasesBy((input, context) =>
  withIds(context.state, input, (character) => senderSees(context, gmAndPlayersOf(character))),
);
