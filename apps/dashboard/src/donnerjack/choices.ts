import { type ChoiceContext, type Choices, suggestions } from '../forms/choices.js';
import { textIn } from '../forms/schema.js';
import { isolate } from '../isolate.js';
import { counted, labelOf } from '../wording.js';
import { actorName, actorsOf } from './actors.js';

export function donnerjackChoices({
  table,
  command,
  field,
  refersTo,
  values,
}: ChoiceContext): Choices | undefined {
  const { donnerjack: game, cast, prepared, nameOf, plays } = table;
  if (!game || !command.startsWith('donnerjack.')) return undefined;
  const actors = actorsOf(table);
  const aion =
    actors.find(({ id }) => id === values.actor)?.aion ??
    (command === 'donnerjack.manifest' ? textIn(values.character) : '');
  const isTheirs = (owner: string | null) => (aion ? owner === aion : table.isGm || plays(owner));
  const forms = actors.filter((actor) => actor.id !== actor.aion);
  const formsAmong = (kind: readonly { id: string }[]) =>
    forms.filter(({ id }) => kind.some((one) => one.id === id));

  switch (refersTo ?? field) {
    case 'donnerjack/personae':
      return { options: game.personae.filter(({ owner }) => !aion || owner === aion) };
    case 'donnerjack/avatars':
      return { options: formsAmong(game.avatars) };
    case 'donnerjack/proges':
      return { options: formsAmong(game.proges) };
    case 'donnerjack/algorithms':
      return {
        options: [...cast, ...prepared]
          .filter(({ id }) => isTheirs(id))
          .flatMap((one) => one.donnerjack?.algorithms ?? []),
      };
    case 'donnerjack/auctions':
      return { options: game.auctions };
    case 'donnerjack/favors':
      return {
        options: game.favors.map(({ id, debtor, creditor, points }) => ({
          id,
          name: `${nameOf(debtor)} owes ${nameOf(creditor)} ${counted(points, 'point')}`,
        })),
      };
    case 'actor':
      return { options: actors.filter((actor) => plays(actor.aion)) };
    case 'target':
      return { options: actors };
    case 'host':
      return { options: forms };
    case 'proge':
      return suggestions(
        game.proges.filter(({ character }) => isTheirs(character)).map(({ label }) => label),
      );
    case 'attack':
      return {
        options: game.tick.heldAttacks.map(({ id, by, target, attribute }) => ({
          id,
          name: `${isolate(by.name ?? nameOf(by.aion))} on ${actorName(table, target)}, with ${labelOf(attribute)}`,
        })),
      };
    default:
      return undefined;
  }
}
