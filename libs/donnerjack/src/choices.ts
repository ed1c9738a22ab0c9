import {
  awaited,
  type AwaitedCommand,
  type ChoiceContext,
  type Choices,
  controls,
  counted,
  fits,
  id,
  idIn,
  isolate,
  isResponsibleFor,
  itemChoices,
  type Keyed,
  knownCharacters,
  name,
  perRequest,
  shownItems,
  withChoices,
  withSuggestions,
  words,
} from '@ledger/rules';
import { findActor } from './actors.js';
import { isSeenToBeOut } from './aions/down.js';
import { isInPlay } from './aions/state.js';
import { algorithmsView } from './algorithms/state.js';
import { titleOf } from './attributes.js';
import { auctionsView } from './auctions/view.js';
import { avatarsView } from './avatars/view.js';
import { favorsView } from './favors/state.js';
import { personaeView } from './personae/view.js';
import { progesView } from './proges/view.js';
import { tickView } from './ticks/view.js';

const shownAlgorithms = shownItems(algorithmsView);
const shownAvatars = shownItems(avatarsView);
const shownPersonae = shownItems(personaeView);
const shownProges = shownItems(progesView);

/** Every god in play, each followed by its avatars and proges. One whose name is shared is labelled with its god's too. */
const actors = perRequest((context) => {
  const forms = [...shownAvatars(context), ...shownProges(context)];
  const all = knownCharacters(context)
    .filter(({ id }) => isInPlay(context.state, id))
    .flatMap(({ id, label }) => [
      { id, label, character: id },
      ...forms.filter(({ character }) => character === id),
    ]);
  const uses = new Map<string, number>();
  for (const { label } of all) uses.set(label.toLowerCase(), (uses.get(label.toLowerCase()) ?? 0) + 1);
  return all.map(({ id, label, character }) => {
    const isClear = id === character || uses.get(label.toLowerCase()) === 1;
    return {
      aion: character,
      value: id,
      label: isClear ? label : `${context.names.character(character)}’s ${isolate(label)}`,
    };
  });
});

const actorsWhere =
  (test: (actor: { aion: string; value: string }, context: ChoiceContext) => boolean): Choices =>
  (context) =>
    actors(context)
      .filter((actor) => test(actor, context))
      .map(({ value, label }) => ({ value, label }));

const actingGod = ({ state }: ChoiceContext, { actor }: Keyed<unknown>) =>
  typeof actor === 'string' ? findActor(state, actor)?.form.aion : undefined;

const actorsOfKind = (kind: 'avatar' | 'proge') =>
  actorsWhere(({ value }, { state }) => findActor(state, value)?.form.kind === kind);

/** The acting god's Personae. A field called `personae` is for manifesting, where `character` is that god. */
const personaChoices: Choices = (context, input, field) =>
  shownPersonae(context)
    .filter(({ owner }) => fits(field === 'personae' ? input.character : actingGod(context, input), owner))
    .map(({ id, name }) => ({ value: id, label: name }));

const algorithmChoices: Choices = (context, input) =>
  shownAlgorithms(context)
    .filter(({ character }) => fits(actingGod(context, input), character))
    .map(({ id, name }) => ({ value: id, label: name }));

const progeNames: Choices = (context, input) =>
  words(
    shownProges(context)
      .filter(({ character }) => controls(context, character) && fits(actingGod(context, input), character))
      .map(({ label }) => label),
  );

const favorChoices = itemChoices(
  favorsView,
  ({ debtor, creditor, points }, names) =>
    `${names.character(debtor)} owes ${creditor === null ? 'Someone' : names.character(creditor)} ${counted(points, 'point')}`,
);

const heldAttacks: Choices = (context) =>
  tickView.show(context, {}).heldAttacks.map(({ id, by, target, attribute }) => {
    const targetName = actors(context).find(({ value }) => value === target)?.label ?? 'one that has gone';
    const attacker = by.name === null ? context.names.character(by.aion) : isolate(by.name);
    return { value: id, label: `${attacker} on ${isolate(targetName)}, with ${titleOf(attribute)}` };
  });

export const algorithmId = withChoices(idIn('donnerjack/algorithms'), algorithmChoices);
export const auctionId = idIn('donnerjack/auctions');
export const avatarId = withChoices(idIn('donnerjack/avatars'), actorsOfKind('avatar'));
export const favorId = withChoices(idIn('donnerjack/favors'), favorChoices);
export const personaId = withChoices(idIn('donnerjack/personae'), personaChoices);
export const progeId = withChoices(idIn('donnerjack/proges'), actorsOfKind('proge'));

export const actorId = withChoices(
  id,
  actorsWhere(({ aion }, context) => controls(context, aion)),
);
export const targetId = withChoices(
  id,
  actorsWhere(() => true),
);
export const avatarOrProgeId = withChoices(
  id,
  actorsWhere(({ aion, value }) => value !== aion),
);
export const heldAttackId = withChoices(id, heldAttacks);
export const progeName = withSuggestions(name, progeNames);

/** A conflict waits for the players' declarations and the GM's rulings. An NPC that does not declare just passes. */
function awaitedInTick(context: ChoiceContext): AwaitedCommand[] {
  const { conflict, declarations, undeclared } = tickView.show(context, {});
  if (!conflict) return [];
  if (context.sender.role === 'gm')
    return declarations
      .filter(({ ruling }) => ruling === 'awaited')
      .map(({ actor }) => ({ command: 'donnerjack.rule-on-core', input: { actor } }));
  return undeclared
    .filter(({ by }) => isResponsibleFor(context, by.aion))
    .map(({ actor }) => ({ command: 'donnerjack.declare', input: { actor } }));
}

export const awaitedMoves = awaited((context) => [
  ...awaitedInTick(context),
  ...shownItems(favorsView)(context)
    .filter(({ creditor }) => creditor === null)
    .map(({ id }) => ({ command: 'donnerjack.name-creditor', input: { favor: id } })),
  ...shownItems(auctionsView)(context).flatMap(({ id, bidders, bids }) =>
    bidders
      .filter((bidder) => isResponsibleFor(context, bidder) && !isSeenToBeOut(context, bidder))
      .filter((bidder) => !bids.some(({ character }) => character === bidder))
      .map((character) => ({ command: 'donnerjack.bid', input: { auction: id, character } })),
  ),
]);
