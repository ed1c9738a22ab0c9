import type { Choices, Question } from '../forms/choices.js';
import { textIn } from '../forms/schema.js';
import { suggestions } from '../forms/suggestions.js';
import { byRank, faceOf } from './card-faces.js';
import { trialOf } from './waits.js';

export function ethnisChoices({ table, command, field, refersTo, draft }: Question): Choices | undefined {
  const { ethnis: game, cast } = table;
  if (!game || !command.startsWith('ethnis.')) return undefined;
  const who = textIn(draft.character);
  const sheet = table.character(who)?.ethnis;
  if (field === 'hidden') return { among: cast.filter(({ kind }) => kind === 'npc') };
  switch (refersTo ?? field) {
    case 'ethnis/trials':
      return { among: game.trials.map(({ id, name }) => ({ id, name: name ?? 'The Trial' })) };
    case 'ethnis/obstacles':
      return { among: game.obstacles };
    case 'card':
      return {
        among: byRank(game.decks.find(({ id }) => id === who)?.hand.cards).map((id) => ({
          id,
          name: faceOf(id).name,
        })),
      };
    case 'skill':
      return suggestions(Object.keys(sheet?.skills ?? {}));
    case 'skills':
      return suggestions(cast.flatMap((one) => Object.keys(one.ethnis?.skills ?? {})));
    case 'ability':
      return { among: sheet?.abilities ?? [] };
    case 'source':
      return suggestions(cast.filter(({ kind }) => kind === 'npc').map(({ id }) => id));
    case 'factor': {
      const factors = game.obstacles.find(({ id }) => id === draft.obstacle)?.factors ?? [];
      return {
        among: factors.filter(({ unseen }) => unseen).map(({ reason }) => ({ id: reason, name: reason })),
      };
    }
    case 'pending': {
      const open = trialOf(table, who)?.pending.filter(({ character }) => character === who) ?? [];
      return {
        among: open.map(({ id, kind, against, skill }) => ({
          id,
          name: `${skill ?? 'A'} ${kind}${against ? ` against ${table.nameOf(against)}` : ''}`,
        })),
      };
    }
    default:
      return undefined;
  }
}
