import { charactersOf, type CommandContext, counted, listed } from '@ledger/rules';
import { actorOf, called } from '../actors.js';
import { isOut } from '../aions/down.js';
import { isInPlay, nameOf } from '../aions/state.js';
import { titleOf } from '../attributes.js';
import { warnOfTrespass } from '../death/commands.js';
import { personaOf } from '../personae/state.js';
import { Comparisons } from './comparisons.js';
import { gapText } from './events.js';
import type { Declared } from './shapes.js';
import { conflict, declarations, defendKey, holdsAttacks, liveDeclarations, runs } from './state.js';

// The odds and warnings for declaring, and for ending a tick or a conflict. Ranks, Defends and running algorithms are
// public, so they tell a player nothing new.

function quoteMargin(context: CommandContext, { actor, by, action, attribute, target, persona }: Declared) {
  if (attribute === null || target === null) return;
  const { state } = context;
  const { form: against } = actorOf(state, target);
  const defend =
    action === 'attack' ? conflict.of(state).defends.get(defendKey({ actor: target, attribute })) : undefined;
  const comparisons = new Comparisons(state);
  const one = comparisons.contender(actor, by.aion, attribute, persona !== null);
  const other = comparisons.contender(target, against.aion, attribute, !!defend?.persona);
  // An unempowered proge has 0 points. Its rank would reveal whether the lowest god has any, which is a secret.
  if (one.unempowered || other.unempowered) return;
  context.quote('odds', () => {
    const { gap } = comparisons.compare(one, other, attribute);
    return `${gapText(gap)} in ${titleOf(attribute)}${defend ? ', against a standing Defend' : ''}`;
  });
}

export function quoteDeclaration(context: CommandContext, declared: Declared): void {
  const { state } = context;
  const { by, action, target, proge, persona, steps, place } = declared;
  if (action === 'attack' || action === 'disrupt') quoteMargin(context, declared);
  if (action === 'attack' && target !== null && holdsAttacks(state, target))
    context.quote('time', "held until the target's algorithm ends");
  if (action === 'algorithm')
    context.quote('time', `${counted(steps.length, 'tick')}, and it cannot be broken off`);
  if (action === 'haque' && proge !== null && persona !== null)
    context.quote(
      'cost',
      () => `${personaOf(state, persona).name} stays in the proge, and is lost if that is destroyed`,
    );
  if (place) warnOfTrespass(context, by.aion, place);
}

/** The players' gods who would do nothing in this tick, through any of their actors. */
function idleGods(context: CommandContext): string[] {
  const { state } = context;
  const acting = [...declarations(state).filter(({ ruling }) => ruling !== 'denied'), ...runs(state)];
  const busy = new Set(acting.map(({ by }) => by.aion));
  return charactersOf(state)
    .filter(
      ({ id, player }) => player !== null && isInPlay(state, id) && !isOut(context, id) && !busy.has(id),
    )
    .map(({ label }) => label);
}

export function warnOfIdleTick(context: CommandContext): void {
  const { state } = context;
  context.quote('warning', () => {
    if (liveDeclarations(context).length === 0)
      return `Nobody has declared anything for tick ${conflict.of(state).tick}`;
    const idle = idleGods(context);
    return idle.length > 0 ? `${listed(idle)} would pass, with no action declared` : undefined;
  });
}

export function warnOfFallenGods(context: CommandContext): void {
  const { state } = context;
  context.quote('warning', () => {
    const { defends, held } = conflict.of(state);
    const inPlay = [...declarations(state), ...runs(state), ...defends.values(), ...held];
    const fallen = [...new Set(inPlay.map(({ by }) => by.aion))].filter((aion) => isOut(context, aion));
    if (fallen.length === 0) return undefined;
    const names = listed(fallen.map((aion) => nameOf(state, aion)));
    return `${names} ${fallen.length > 1 ? 'are' : 'is'} down, and will neither act nor defend`;
  });
}

export function warnOfWhatEnds(context: CommandContext): void {
  const { state } = context;
  const { defends, held } = conflict.of(state);
  const open = [
    [declarations(state).length, 'declaration'],
    [defends.size, 'standing Defend'],
    [held.length, 'held Attack'],
  ] as const;
  const lost = open.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
  if (lost.length > 0) context.quote('warning', `${listed(lost)} would come to nothing`);
  for (const { by, name } of runs(state))
    context.quote('warning', `${called(state, by)} would break off ${name}`);
}
