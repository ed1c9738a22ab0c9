import type { Definition, State } from '@ledger/rulebook';
import { controls } from '@ledger/table';
import { type Card, cards, memoriesOf, showsHidden } from './cards/state.js';
import { contests } from './conflict/state.js';
import { contacts, lostCalls, partiesOf } from './contacts/state.js';
import type { Named } from './naming.js';

/** The fields by which Trump's commands name things. */
interface Naming {
  readonly character?: string | undefined;
  readonly card?: string | undefined;
  readonly cards?: readonly string[] | undefined;
  readonly contact?: string | undefined;
  readonly contest?: string | undefined;
}

interface Findable<T> {
  get(id: string): T | undefined;
  where(index: 'alias', alias: string): T[];
}

/**
 * Puts ids in place of the aliases in some input. A name is looked for only among the things of the character who
 * acts, or else of those whom the sender plays, so that it tells nothing of anyone else's.
 */
export function withIds<I extends Naming>(state: State, input: I, plays: (character: string) => boolean): I {
  const isActor = (one: string) => (input.character === undefined ? plays(one) : one === input.character);
  function idIn<T extends Named>(all: Findable<T>, name: string, knownTo: (item: T) => readonly string[]) {
    return [all.get(name), ...all.where('alias', name)].find((one) => one && knownTo(one).some(isActor))?.id;
  }
  const holding = (card: Card) =>
    showsHidden(state, card) && !plays(card.subject ?? '') ? [] : [card.holder];
  const isRemembered = (name: string) =>
    input.character !== undefined && memoriesOf(state, input.character).some(({ card }) => card === name);
  const cardId = (name: string) =>
    isRemembered(name) ? name : (idIn(cards.of(state).byId, name, holding) ?? name);
  const contactId = (name: string) =>
    idIn(contacts.of(state).byId, name, (one) => [
      ...partiesOf(one),
      // Whoever plays a side can send anyone through its gate.
      ...(one.gate && input.character !== undefined && partiesOf(one).some(plays) ? [input.character] : []),
      ...(one.gate ? one.guests.map(({ character }) => character) : []),
    ]) ??
    idIn(lostCalls.of(state).byId, name, partiesOf) ??
    name;
  const contestId = (name: string) =>
    idIn(contests.of(state).byId, name, ({ defender }) => [defender]) ?? name;
  return {
    ...input,
    ...(input.card !== undefined && { card: cardId(input.card) }),
    ...(input.cards && { cards: [...new Set(input.cards.map(cardId))] }),
    ...(input.contact !== undefined && { contact: contactId(input.contact) }),
    ...(input.contest !== undefined && { contest: contestId(input.contest) }),
  };
}

/** Lets a command take aliases, so that its rule deals only in ids. */
export function takingAliases(definition: Definition): Definition {
  if (definition.defines !== 'command') return definition;
  return {
    ...definition,
    decide(input, context) {
      const plays = (character: string) => controls(context, character);
      definition.decide(withIds(context.state, input, plays), context);
    },
  };
}
