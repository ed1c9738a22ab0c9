import { type ChoiceContext, type Choices, suggestions } from '../forms/choices.js';
import { textIn } from '../forms/schema.js';
import type { Table } from '../ledger/table.js';
import { byRank, faceOf } from './card-faces.js';
import { pendingTitles } from './pending-titles.js';
import { trialOf, trialTitle } from './to-do.js';

/** What to type for an NPC that Targets someone: its name, unless that could mean another character. */
export function sourceFor({ store, character }: Table, id: string): string {
  const label = character(id)?.name ?? id;
  const lower = label.toLowerCase();
  return store.state.characters.some(
    (one) => one.id !== id && [one.id, one.name.toLowerCase()].includes(lower),
  )
    ? id
    : label;
}

export function ethnisChoices({
  table,
  command,
  field,
  refersTo,
  values,
}: ChoiceContext): Choices | undefined {
  const { ethnis: game, cast, prepared } = table;
  if (!game || !command.startsWith('ethnis.')) return undefined;
  const who = textIn(values.character);
  const sheet = table.character(who)?.ethnis;
  switch (refersTo ?? field) {
    case 'ethnis/trials':
      return { options: game.trials.map((trial) => ({ id: trial.id, name: trialTitle(table, trial) })) };
    case 'ethnis/obstacles':
      return { options: game.obstacles };
    case 'card':
      return {
        options: byRank(game.decks.find(({ id }) => id === who)?.hand.cards).map((id) => ({
          id,
          name: faceOf(id).name,
        })),
      };
    case 'skill':
      return suggestions(Object.keys(sheet?.skills ?? {}));
    case 'skills':
      return suggestions(cast.flatMap((one) => Object.keys(one.ethnis?.skills ?? {})));
    case 'ability':
      return { options: sheet?.abilities ?? [] };
    case 'source':
      return {
        options: [...cast, ...prepared]
          .filter(({ kind }) => kind === 'npc')
          .map(({ id, name }) => ({ id: sourceFor(table, id), name })),
        open: true,
      };
    case 'factor': {
      const factors = game.obstacles.find(({ id }) => id === values.obstacle)?.factors ?? [];
      return {
        options: factors.filter(({ unseen }) => unseen).map(({ reason }) => ({ id: reason, name: reason })),
      };
    }
    case 'pending': {
      const open = trialOf(table, who)?.pending.filter(({ character }) => character === who) ?? [];
      return { options: pendingTitles(table, open) };
    }
    default:
      return undefined;
  }
}
