import type { Choices, Question } from '../forms/choices.js';
import { textIn } from '../forms/schema.js';
import { counted } from '../wording.js';
import { actorName, actorsOf } from './actors.js';

export function donnerjackChoices({ table, command, field, refersTo, draft }: Question): Choices | undefined {
  const { donnerjack: game, cast, nameOf, plays } = table;
  if (!game || !command.startsWith('donnerjack.')) return undefined;
  const actors = actorsOf(table);
  const aion =
    actors.find(({ id }) => id === draft.actor)?.aion ??
    (command === 'donnerjack.manifest' ? textIn(draft.character) : '');
  const isTheirs = (owner: string | null) => (aion ? owner === aion : table.isGm || plays(owner));
  const forms = actors.filter((actor) => actor.id !== actor.aion);

  switch (refersTo ?? field) {
    case 'donnerjack/personae':
      // A Core action draws only on a Persona that is in the acting avatar.
      if (command === 'donnerjack.declare' && draft.action !== 'bind' && draft.action !== 'unhaque')
        return { among: game.personae.filter(({ avatar }) => avatar === draft.actor) };
      return {
        among: game.personae.filter(({ owner, status }) =>
          command === 'donnerjack.open-auction' ? status === 'lost' : isTheirs(owner),
        ),
      };
    case 'donnerjack/avatars':
      return { among: game.avatars.filter(({ character }) => isTheirs(character)) };
    case 'donnerjack/proges':
      return { among: game.proges.filter(({ character }) => isTheirs(character)) };
    case 'donnerjack/algorithms':
      return {
        among: cast.filter(({ id }) => isTheirs(id)).flatMap((one) => one.donnerjack?.algorithms ?? []),
      };
    case 'donnerjack/auctions':
      return { among: game.auctions };
    case 'donnerjack/favors':
      return {
        among: game.favors.map(({ id, debtor, creditor, points }) => ({
          id,
          name: `${nameOf(debtor)} owes ${nameOf(creditor)} ${counted(points, 'point')}`,
        })),
      };
    case 'actor':
      return { among: actors.filter((actor) => plays(actor.aion)) };
    case 'target':
      return { among: command === 'donnerjack.destroy' ? forms : actors };
    case 'host':
      return { among: forms };
    case 'proge':
      return {
        among: game.proges
          .filter(({ character }) => isTheirs(character))
          .map(({ name }) => ({ id: name, name })),
        open: true,
      };
    case 'attack':
      return {
        among: game.tick.heldAttacks.map(({ id, attacker, target }) => ({
          id,
          name: `${actorName(table, attacker)} on ${actorName(table, target)}`,
        })),
      };
    default:
      return undefined;
  }
}
