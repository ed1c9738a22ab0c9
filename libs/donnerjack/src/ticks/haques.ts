import type { CommandContext } from '@ledger/rules';
import { actorOf } from '../actors.js';
import { manifestAvatar } from '../avatars/manifesting.js';
import { labelFor } from '../naming.js';
import { moveInto, primaryForm } from '../personae/moves.js';
import { personaOf } from '../personae/state.js';
import { progeCreated, progeEmpowered } from '../proges/events.js';
import { type Act, actsOf, aimedActsOf, type Attributed, workOn } from './acts.js';
import type { Comparisons } from './comparisons.js';
import { disruptResolved, haqueDisrupted, haqueSucceeded } from './events.js';

interface Disruption {
  readonly actor: string;
  readonly target: string;
  readonly degree: number;
}

const isDisruptedBy = (haque: Attributed, disrupt: Attributed) =>
  haque.attribute === disrupt.attribute && haque.persona === null && !haque.inAlgorithm;

/** Ruling: a right guess foils the haque whatever the ranks, which only say by how much. */
export function resolveDisrupts(
  context: CommandContext,
  acts: readonly Act[],
  comparisons: Comparisons,
): Disruption[] {
  const haques = actsOf(acts, 'haque');
  return aimedActsOf(context.state, acts, 'disrupt').flatMap((disrupt) => {
    const { actor, by, target, against, attribute, persona, intent } = disrupt;
    const haque = haques.find((one) => one.actor === target);
    const override = haque && comparisons.overrideFor(actor, target);
    const foiled =
      !!haque &&
      comparisons.overrideFor(target, haque.target)?.succeeds !== true &&
      (override?.succeeds ?? isDisruptedBy(haque, disrupt));
    const { gap: degree, modifiers } = comparisons.compare(
      comparisons.contender(actor, by.aion, attribute, persona !== null),
      comparisons.contender(target, against.aion, attribute),
      attribute,
    );
    const outcome = { foiled, degree, modifiers, override: override?.reason ?? null };
    context.emit(disruptResolved, { actor, by, target, against, attribute, persona, ...outcome, intent });
    return foiled ? { actor, target, degree } : [];
  });
}

const haqueOf = ({ actor, by, attribute, persona, target, intent }: Attributed) => ({
  actor,
  by,
  attribute,
  persona,
  target,
  intent,
});

function succeed(context: CommandContext, act: Attributed, override: string | null) {
  const { by, attribute, persona } = act;
  const work = act.proge === null ? undefined : workOn(context, by.aion, act.proge);
  const made = { proge: work?.id ?? null, progeName: work?.name ?? null };
  context.emit(haqueSucceeded, { ...haqueOf(act), override, ...made });
  if (!work) return;
  const proge = { proge: work.id, name: work.name, character: by.aion };
  if (work.isNew) {
    const label = labelFor(context.state, by.aion, work.id, work.name);
    context.emit(progeCreated, { ...proge, label, empowerments: [attribute], reason: null });
  } else context.emit(progeEmpowered, { ...proge, attribute });
  if (persona !== null) moveInto(context, personaOf(context.state, persona), actorOf(context.state, work.id));
}

export function resolveHaques(
  context: CommandContext,
  acts: readonly Act[],
  disruptions: readonly Disruption[],
  comparisons: Comparisons,
): void {
  for (const act of actsOf(acts, 'haque')) {
    const { actor, target } = act;
    const against = disruptions.filter((one) => one.target === actor);
    const ruled = comparisons.overrideFor(actor, target);
    const override = ruled?.reason ?? null;
    if (ruled?.succeeds ?? against.length === 0) succeed(context, act, override);
    else {
      const disruptors = against.map((one) => one.actor);
      const degree = against.length > 0 ? Math.max(...against.map((one) => one.degree)) : null;
      context.emit(haqueDisrupted, { ...haqueOf(act), override, disruptors, degree });
    }
  }
}

/** To unhaque, bind or manifest uses no Attribute, so no Disrupt can name it. */
export function movePersonae(context: CommandContext, acts: readonly Act[]): void {
  for (const { action, by, target, persona, avatar, intent } of acts) {
    if (persona !== null && action === 'manifest')
      manifestAvatar(context, { character: by.aion, personae: [persona], name: avatar, reason: intent });
    if (persona === null || (action !== 'unhaque' && action !== 'bind')) continue;
    const host = action === 'bind' && target !== null ? actorOf(context.state, target) : primaryForm(by.aion);
    moveInto(context, personaOf(context.state, persona), host, intent);
  }
}
